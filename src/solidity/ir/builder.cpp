#include "solidity/ir/builder.h"

#include <utility>

#include "solidity/ir/dominators.h"
#include "solidity/ir/ssa.h"

namespace solassay::ir {

Builder::Builder(NodeId declaration, std::size_t most)
    : function_{.declaration = declaration}, steps_(most) {
  // Enough for most functions.
  function_.insts.reserve(64);
  function_.all_operands.reserve(32);
  function_.blocks.reserve(2);
  function_.steps.reserve(4);
  start(label());
}

InstId Builder::emit(Inst inst, std::span<const InstId> operands) {
  steps_.take(1 + (operands.size() / 4));
  std::vector<InstId>& all = function_.all_operands;
  inst.block = current_;
  inst.first_operand = static_cast<std::uint32_t>(all.size());
  inst.operand_count = static_cast<std::uint32_t>(operands.size());
  for (const InstId operand : operands) all.push_back(operand);
  const InstId id = function_.insts.add(inst);
  if (current_ && inst.is_terminator()) function_.blocks[std::exchange(current_, {})].last = id;
  return id;
}

void Builder::note_step(Span span) {
  steps_.take();
  if (current_) function_.steps.push_back({current_, span});
}

InstId Builder::get(VariableId id, NodeId node) {
  return emit({.op = Op::Get, .type = variables_[id].type, .node = node, .index = id.index});
}

void Builder::set(VariableId id, InstId value, NodeId node) {
  emit({.op = Op::Set, .node = node, .index = id.index}, {value});
}

void Builder::start(Label label) {
  current_ = labels_[label].block =
      function_.blocks.add({.first = InstId::at(function_.insts.size())});
  exits_.add({});
}

void Builder::place(Label label, NodeId node) {
  steps_.take();
  if (!labels_[label].is_used) return;
  jump(label, node);
  start(label);
}

void Builder::place_loop(Label label, NodeId node) {
  jump(label, node);
  place(label, node);
}

void Builder::leave_to(Label yes, Label no) {
  if (!current_) return;
  exits_[current_] = {yes, no};
  labels_[yes].is_used = true;
  if (no) labels_[no].is_used = true;
}

void Builder::jump(Label to, NodeId node) {
  if (!current_) return;
  leave_to(to, {});
  emit({.op = Op::Jump, .node = node});
}

void Builder::branch(InstId condition, Label yes, Label no, NodeId node) {
  leave_to(yes, no);
  emit({.op = Op::Branch, .node = node}, {condition});
}

Function Builder::finish() {
  for (const BlockId id : function_.blocks.ids()) {
    for (std::size_t i = 0; i < 2; ++i) {
      if (const Label to = exits_[id].at(i))
        function_.blocks[id].successors.at(i) = labels_[to].block;
    }
  }
  link_blocks(function_.blocks);
  to_ssa(function_, variables_, steps_);
  return std::move(function_);
}

}  // namespace solassay::ir
