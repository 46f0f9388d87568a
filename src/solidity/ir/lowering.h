#pragma once

#include <span>
#include <string_view>

#include "solidity/ir/builder.h"

namespace solassay::ir {

// Turns one function into IR. It takes any tree, however ill-typed: a value that does not have the
// type that its use needs is converted, and one that is missing is `Unknown`.
class Lowering {
 public:
  // `contract` decides which override of each modifier is inlined; it may be none.
  Lowering(const Program& program, NodeId declaration, NodeId contract, std::size_t most);
  Function run();

 private:
  using NodeKind = syntax::NodeKind;
  using TypeKind = sema::TypeKind;
  using Locals = FlatMap<NodeId, VariableId>;

  // Where the code at hand stands: in a function's body, or in one use of a modifier.
  struct Scope {
    Locals* locals = nullptr;
    Locals* function_locals = nullptr;
    NodeId function;
    std::size_t next_modifier = 0;  // What `_` runs.
    std::span<const NodeId> returns;
    Label on_return;
    Label on_break;
    Label on_continue;
    bool is_checked = false;
  };

  // What an assignment writes: a local variable, a place, or nothing that is known.
  struct Target {
    VariableId variable;
    InstId place;
  };

  // A callee without the call options around it.
  struct Callee {
    NodeId node;
    NodeId value;
    NodeId gas;
    NodeId salt;
  };

  // lowering.cpp
  void lower_function(NodeId id);
  void lower_creation(NodeId contract);
  void pass_to_bases(NodeId contract, FlatMap<NodeId, NodeId>& arguments);
  void take_parameters(std::span<const NodeId> parameters);
  void bind(std::span<const NodeId> parameters, std::span<const NodeId> arguments, Locals& into);
  void run_from(NodeId function, std::size_t modifier);
  void run_body(NodeId body, Scope scope);
  VariableId declare(NodeId variable, InstId value);
  [[nodiscard]] VariableId local(NodeId declaration) const;
  InstId coerce(InstId value, TypeId type, NodeId node);
  InstId unknown(NodeId node, TypeId type) { return out_.emit({.type = type, .node = node}); }
  InstId zero(NodeId node, TypeId type) {
    return out_.emit({.op = Op::Zero, .type = type, .node = node});
  }
  InstId extract(InstId tuple, std::size_t position, NodeId node);
  // The values for `targets`, some of which may be gaps.
  InstList spread(InstId value, std::span<const NodeId> targets, NodeId node);

  // lower_statements.cpp
  void statement(NodeId id);
  void simple_statement(NodeId id);
  void declaration(NodeId id);
  void if_statement(NodeId id);
  void loop(NodeId id, NodeId tested, NodeId body, NodeId step);
  void return_statement(NodeId id);
  void try_statement(NodeId id);
  void test(NodeId condition, Label yes, Label no);
  void revert(NodeId node, Builtin cause, NodeId reason);

  // lower_expressions.cpp
  InstId value(NodeId id);
  InstId value_as(NodeId id, TypeId type) { return coerce(value(id), type, id); }
  InstId compute(NodeId id);
  InstId name(NodeId id);
  InstId member_builtin(NodeId id);
  InstId place(NodeId id);
  InstId load(InstId place, NodeId node);
  Target target(NodeId id);
  InstId read(const Target& target, NodeId node);
  InstId write(const Target& target, InstId value, NodeId node);
  InstId assignment(NodeId id);
  void assign(NodeId left, InstId value, NodeId node);
  InstId unary(NodeId id);
  InstId binary(NodeId id);
  InstId arithmetic(TokenKind op, InstId left, InstId right, TypeId operands, NodeId node);
  InstId choice(NodeId id);
  InstId values(Op op, NodeId id);

  // lower_calls.cpp
  InstId call(NodeId id);
  [[nodiscard]] Callee peel(NodeId callee) const;
  InstList arguments(NodeId call, const sema::Type& function, InstList before = {});
  InstId internal_call(NodeId id, NodeId callee, const sema::Type& function);
  InstId external_call(NodeId id, const Callee& callee, const sema::Type& function,
                       ExternalKind kind);
  InstId builtin_call(NodeId id, const Callee& callee, const sema::Type& function);
  InstId check(NodeId id, Builtin cause);
  [[nodiscard]] bool has_effects(NodeId expression) const;
  InstId push(NodeId id, NodeId array);

  // lower_yul.cpp
  void yul_statement(NodeId id);
  void yul_switch(NodeId id);
  void yul_assign(NodeId name, InstId word);
  InstId yul_value(NodeId id);
  InstId yul_word(NodeId id) { return coerce(yul_value(id), Types::kWord, id); }
  InstId yul_name(NodeId id);
  InstId yul_instruction(NodeId id, std::span<const InstId> operands);
  InstId yul_external(NodeId id, std::span<const InstId> operands);

  const Program& program_;
  const syntax::Ast& ast_;
  const Types& types_;
  NodeId contract_;
  Builder out_;
  Scope scope_;
  std::size_t depth_ = 0;
};

// Modifiers nest the trees that they inline, so the depth of one tree bounds nothing here.
inline constexpr std::size_t kMostLoweringDepth = 2200;

}  // namespace solassay::ir
