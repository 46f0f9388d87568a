#pragma once

#include <initializer_list>
#include <span>

#include "solidity/ir/function.h"
#include "solidity/sema/steps.h"

namespace solassay::ir {

struct Variable {
  TypeId type;
  NodeId declaration;  // None for a temporary.
};
using VariableId = Id<struct VariableTag>;
using Variables = SmallTable<VariableId, Variable, 16>;
using Label = Id<struct LabelTag>;

// Collects instructions that get and set variables, and turns them into SSA form. Code must be
// placed in an order in which only a loop jumps backwards. What cannot be reached is dropped.
class Builder {
 public:
  // Throws `Steps::Exhausted` once the function has more than that many instructions and operands.
  Builder(NodeId declaration, std::size_t most);

  const Inst& operator[](InstId id) const { return function_.insts[id]; }
  Function& function() { return function_; }

  InstId emit(Inst inst, std::span<const InstId> operands);
  InstId emit(const Inst& inst, std::initializer_list<InstId> operands = {}) {
    return emit(inst, std::span(operands.begin(), operands.size()));
  }
  void note_step(Span span);

  VariableId declare(TypeId type, NodeId declaration = {}) {
    return variables_.add({type, declaration});
  }
  [[nodiscard]] TypeId type_of(VariableId id) const { return variables_[id].type; }
  InstId get(VariableId id, NodeId node);
  void set(VariableId id, InstId value, NodeId node);

  Label label() { return labels_.add({}); }
  // Goes on at the label; the code before falls into it.
  void place(Label label, NodeId node);
  // The same for a label that later code jumps back to.
  void place_loop(Label label, NodeId node);
  void jump(Label to, NodeId node);
  void branch(InstId condition, Label yes, Label no, NodeId node);

  Function finish();

 private:
  struct Target {
    BlockId block;
    bool is_used = false;
  };

  void start(Label label);
  void leave_to(Label yes, Label no);

  Function function_;
  sema::Steps steps_;
  Variables variables_;
  SmallTable<Label, Target, 16> labels_;
  SmallTable<BlockId, std::array<Label, 2>, 16> exits_;
  BlockId current_;  // None in code that cannot be reached.
};

}  // namespace solassay::ir
