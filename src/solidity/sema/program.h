#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solidity/sema/inheritance.h"
#include "solidity/sema/type.h"
#include "solidity/syntax/ast.h"

namespace solassay::sema {

// What is known of one node.
struct Meaning {
  // Of an expression or a declaration. A node that names a type has a `TypeName`.
  TypeId type;
  // The declaration that a name refers to, or the function of a user-defined operator.
  NodeId target;
  // Of an operator: the type that both operands take. Of a call: the type of the function or the
  // struct's constructor. Of a function or public variable: its type as others call it.
  TypeId detail;
  NumberId value;  // Of a constant expression or variable. `true` is 1.
  Builtin builtin = Builtin::None;
  bool is_folded = false;  // Whether its value was looked for.
};

class FileScopes;

// Sources with their names resolved and their expressions typed. It never changes once built, so
// threads may share it. It does not reject what solc rejects; it only says what it cannot read.
class Program {
 public:
  explicit Program(Ast ast);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() = default;

  [[nodiscard]] const Ast& ast() const { return ast_; }
  [[nodiscard]] const Types& types() const { return types_; }
  [[nodiscard]] const Inheritance& inheritance() const { return inheritance_; }
  // Those of syntax too, in the order of the sources.
  [[nodiscard]] const std::vector<syntax::Diagnostic>& diagnostics() const { return diagnostics_; }

  const Meaning& operator[](NodeId id) const { return meanings_[id]; }
  // Never none.
  [[nodiscard]] TypeId type_id(NodeId id) const {
    return id && meanings_[id].type ? meanings_[id].type : Types::kUnknown;
  }
  [[nodiscard]] const Type& type(NodeId id) const { return types_[type_id(id)]; }
  [[nodiscard]] NodeId target(NodeId id) const { return id ? meanings_[id].target : NodeId{}; }

  [[nodiscard]] const std::vector<NodeId>& contracts() const { return contracts_; }
  // Whether some contract inherits from this one. A mock or a test is no heir of production code.
  [[nodiscard]] bool is_base(NodeId contract) const;
  // Its own constructor, fallback or receive function.
  [[nodiscard]] NodeId special_function(NodeId contract, syntax::Keyword keyword) const;
  // The function, public variable or modifier that stands for `declaration` in `contract`.
  [[nodiscard]] NodeId dispatch(NodeId contract, NodeId declaration) const;
  // The same for `super.f` in the code of `base`.
  [[nodiscard]] NodeId dispatch_super(NodeId contract, NodeId base, NodeId declaration) const;
  // The functions and public variables that a transaction can call, bases first.
  [[nodiscard]] std::vector<NodeId> external_members(NodeId contract) const;
  // Whether two functions, events or public variables take the same arguments.
  [[nodiscard]] bool same_parameters(NodeId a, NodeId b) const;

 private:
  friend class Checker;
  friend class Resolver;

  void resolve_names(const FileScopes& scopes);
  void check_types(const FileScopes& scopes);

  Ast ast_;
  Types types_;
  Inheritance inheritance_;
  Table<NodeId, Meaning> meanings_;
  std::vector<NodeId> contracts_;
  std::vector<NodeId> bases_;  // Sorted.
  std::vector<syntax::Diagnostic> diagnostics_;
};

// In 0.4, a function without a visibility is public.
bool is_externally_visible(const Ast& ast, NodeId declaration);

}  // namespace solassay::sema
