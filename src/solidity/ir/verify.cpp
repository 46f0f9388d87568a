#include "solidity/ir/verify.h"

#include <fmt/core.h>
#include <algorithm>

#include "solidity/ir/dominators.h"
#include "solidity/sema/arithmetic.h"

namespace solassay::ir {
namespace {

class Verifier {
 public:
  Verifier(const Program& program, const Function& function)
      : program_(program), types_(program.types()), function_(function) {}

  std::vector<std::string> run() {
    InstId next{0};
    for (const BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      require(block.first == next && block.first <= block.last &&
                  block.last.index < function_.insts.size(),
              id, "has a wrong range of instructions");
      if (!faults_.empty()) return faults_;
      next = {block.last.index + 1};
      check_edges(id);
    }
    if (!faults_.empty()) return faults_;
    const DominatorTree tree(function_.blocks);
    for (const BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      // This proves the tree right, without the method that built it.
      for (const BlockId from : block.predecessors) {
        require(tree.dominates(block.dominator, from), id, "can be reached past its dominator");
        require(from < id || tree.dominates(id, from), id, "heads a loop that has another entry");
      }
      for (InstId inst = block.first; inst <= block.last; ++inst.index) {
        if (check_operands(inst, id, tree))
          require(is_well_typed(inst), inst, "has a wrong type or number of operands");
      }
    }
    return faults_;
  }

 private:
  bool require(bool holds, BlockId id, std::string_view fault) {
    if (!holds) faults_.push_back(fmt::format("block {} {}", id.index, fault));
    return holds;
  }
  bool require(bool holds, InstId id, std::string_view fault) {
    if (!holds) faults_.push_back(fmt::format("instruction {} {}", id.index, fault));
    return holds;
  }

  void check_edges(BlockId id) {
    const Block& block = function_.blocks[id];
    const Op last = function_.insts[block.last].op;
    require(!!block.successors[0] == (last == Op::Jump || last == Op::Branch) &&
                !!block.successors[1] == (last == Op::Branch),
            id, "has successors that do not fit its terminator");
    require(id.index == 0 ? block.predecessors.empty() && !block.dominator
                          : !block.predecessors.empty() && block.dominator < id,
            id, "is not reached from the entry alone");
    for (const BlockId to : block.successors) {
      if (!to) continue;
      require(to.index < function_.blocks.size() &&
                  std::ranges::binary_search(function_.blocks[to].predecessors, id),
              id, "is no predecessor of its successor");
    }
    for (const BlockId from : block.predecessors) {
      require(from.index < function_.blocks.size() &&
                  std::ranges::count(function_.blocks[from].successors, id) > 0,
              id, "is no successor of its predecessor");
    }
  }

  bool check_operands(InstId id, BlockId in, const DominatorTree& tree) {
    const Inst& inst = function_.insts[id];
    const Block& block = function_.blocks[in];
    const auto operands = function_.operands(id);
    require(inst.block == in && inst.node && inst.type, id, "lacks its block, source or type");
    require(inst.is_terminator() == (id == block.last), id,
            "is a terminator out of place, or should be one");
    const bool is_phi = inst.op == Op::Phi;
    if (is_phi) {
      require(id == block.first || function_.insts[{id.index - 1}].op == Op::Phi, id,
              "is a phi after other code");
      if (!require(operands.size() == block.predecessors.size(), id,
                   "is a phi without one value for each edge"))
        return false;
    }
    bool all_present = true;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (!operands[i] && ((inst.op == Op::External && i < 3) || (inst.op == Op::Slice && i > 0)))
        continue;
      if (!require(operands[i].index < function_.insts.size(), id, "lacks an operand")) {
        all_present = false;
        continue;
      }
      const BlockId defined = function_.insts[operands[i]].block;
      require(is_phi ? tree.dominates(defined, block.predecessors[i])
                     : operands[i] < id && tree.dominates(defined, in),
              id, "uses a value that does not dominate it");
    }
    return all_present;
  }

  [[nodiscard]] TypeId type_of(InstId id) const { return function_.insts[id].type; }

  [[nodiscard]] bool is_place(InstId id) const {
    return function_.insts[id].is_place() || types_[type_of(id)].is_reference();
  }

  [[nodiscard]] bool is_well_typed(InstId id) const {
    const Inst& inst = function_.insts[id];
    const auto operands = function_.operands(id);
    const auto is_own_type = [&](InstId operand) { return type_of(operand) == inst.type; };
    const auto operand_type = [&](InstId operand) { return type_of(operand); };
    switch (inst.op) {
      case Op::Get:
      case Op::Set:
        return false;
      case Op::Phi:
      case Op::Unary:
        return !operands.empty() && std::ranges::all_of(operands, is_own_type);
      case Op::Binary:
        return operands.size() == 2 &&
               is_well_typed_binary(inst, type_of(operands[0]), type_of(operands[1]));
      case Op::Extract: {
        const auto parts =
            types_.components(operands.size() == 1 ? type_of(operands[0]) : TypeId{});
        return inst.index < parts.size() && parts[inst.index] == inst.type;
      }
      case Op::Load:
        return operands.size() == 1 && is_place(operands[0]) && is_own_type(operands[0]) &&
               !types_[inst.type].is_reference();
      case Op::Store:
        return operands.size() == 2 && is_place(operands[0]) &&
               (types_[type_of(operands[0])].is_reference() ||
                type_of(operands[0]) == type_of(operands[1]));
      case Op::Delete:
        return operands.size() == 1 && is_place(operands[0]);
      case Op::AtSlot:
        return operands.size() == 1 && type_of(operands[0]) == Types::kWord;
      case Op::Call:
        return std::ranges::equal(operands, program_.ast().callable(inst.declaration).parameters,
                                  {}, operand_type,
                                  [&](NodeId parameter) { return program_.type_id(parameter); });
      case Op::External:
        return operands.size() >= 3 &&
               std::ranges::all_of(operands.subspan(1, 2), [&](InstId option) {
                 return !option || type_of(option) == Types::kWord;
               });
      case Op::Branch:
        return operands.size() == 1 && type_of(operands[0]) == Types::kBool;
      case Op::Return:
        return std::ranges::equal(operands, function_.results, {}, operand_type);
      default:
        return true;
    }
  }

  static bool is_well_typed_binary(const Inst& inst, TypeId left, TypeId right) {
    if (sema::is_comparison(inst.token)) return inst.type == Types::kBool && left == right;
    const bool takes_word = sema::is_shift(inst.token) || inst.token == TokenKind::StarStar;
    return left == inst.type && right == (takes_word ? Types::kWord : inst.type);
  }

  const Program& program_;
  const Types& types_;
  const Function& function_;
  std::vector<std::string> faults_;
};

}  // namespace

std::vector<std::string> verify(const Program& program, const Function& function) {
  return Verifier(program, function).run();
}

}  // namespace solassay::ir
