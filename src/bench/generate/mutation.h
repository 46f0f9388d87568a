#pragma once

#include <string>
#include <vector>

#include "bench/generate/behaviour.h"

namespace solassay::bench::generate {

using Act = Behaviour::Act;
using sema::Builtin;
using sema::TypeKind;
using syntax::NodeKind;
using syntax::TokenKind;

struct Edit {
  Span span;
  std::string text;
};

// One defect that can be planted.
struct Mutation {
  std::string_view kind;
  std::string_view defects;  // Its subcategory, then any others that fit, between spaces.
  std::string description;   // It follows the function's name.
  std::vector<Edit> edits;
  std::vector<NodeId> dropped;  // The code that is gone, whose names may now be unused.
  NodeId function;
  std::vector<NodeId> kept;  // The parts of `dropped` that the new text has again.
};

// A statement that reverts unless, or if, its condition holds.
struct Check {
  NodeId statement;
  NodeId condition;
  bool must_hold = true;
};

// One function, with what the operators ask of it.
class Subject {
 public:
  Subject(const sema::Program& of, const Behaviour& known, NodeId declaration,
          std::vector<Mutation>& out);

  const sema::Program& program;
  const syntax::Ast& ast;
  const Behaviour& behaviour;
  const NodeId function;
  const NodeId body;

  void add(Mutation mutation) const;
  // Adds the mutation that removes the statement or modifier, unless that would leave a block
  // empty.
  void add_drop(NodeId node, std::string_view kind, std::string_view defects,
                std::string description) const;

  // Those under `top`, which is the body by default, in order.
  [[nodiscard]] std::vector<NodeId> all(NodeKind kind, NodeId top = {}) const;
  [[nodiscard]] std::vector<Check> checks() const;
  // The nearest node of that kind above, within the function.
  [[nodiscard]] NodeId around(NodeId id, NodeKind kind) const;
  [[nodiscard]] bool is_in_check(NodeId id) const;

  [[nodiscard]] bool does(NodeId part, Act act) const {
    return behaviour.does(function, part, act);
  }
  [[nodiscard]] bool changes_state(NodeId part) const;
  // Whether evaluating it changes nothing.
  [[nodiscard]] bool is_pure(NodeId expression) const;
  [[nodiscard]] bool is_parameter(NodeId declaration) const;
  [[nodiscard]] bool has_parameter(NodeId expression) const;
  [[nodiscard]] bool has(NodeId expression, Builtin builtin) const;
  [[nodiscard]] bool is_zero(NodeId expression) const;
  [[nodiscard]] bool is_unchecked(NodeId id) const;
  // The callee of a call, without its options.
  [[nodiscard]] NodeId callee(NodeId call) const;

  [[nodiscard]] std::string text(NodeId id) const { return std::string(ast.text(id)); }
  // In backticks, on one line.
  [[nodiscard]] std::string quote(NodeId id) const;
  // The edit that gives a binary expression or an assignment another operator.
  [[nodiscard]] Edit with_operator(NodeId id, TokenKind op) const;
  // The blanks before the line on which the node starts.
  [[nodiscard]] std::string indent_of(NodeId id) const;

 private:
  std::vector<Mutation>& out_;
};

bool is_pure(const sema::Program& program, NodeId expression);
// The span of a statement or declaration, with its semicolon.
Span extent_of(const syntax::Ast& ast, NodeId id);
// The edit that removes a node with the blanks before it.
Edit removal(const syntax::Ast& ast, NodeId id);

// Whether the check is about who the caller is.
bool is_guard(const Subject& s, const Check& check);

// The operators. Each adds all that it can do to the function.
void mutate_guards(const Subject& s);
void mutate_checks(const Subject& s);
void mutate_effects(const Subject& s);
void mutate_values(const Subject& s);

}  // namespace solassay::bench::generate
