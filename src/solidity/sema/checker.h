#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "solidity/sema/file_scopes.h"
#include "solidity/sema/program.h"

namespace solassay::sema {

// Gives each node its type, and each member access or overloaded name its declaration. Every
// answer is worked out on demand and kept, so the order of declarations does not matter.
class Checker {
 public:
  Checker(Program& program, FileScopes& scopes);
  void run();

 private:
  using NodeKind = syntax::NodeKind;

  // One thing that a name may mean.
  struct Candidate {
    TypeId type;
    NodeId declaration;
    Builtin builtin = Builtin::None;
  };
  using Candidates = std::vector<Candidate>;

  // checker.cpp
  void index(NodeId id);
  TypeId check(NodeId id);
  const Type& type_of(NodeId id) { return types_[check(id)]; }
  TypeId compute(NodeId id);
  Meaning& meaning(NodeId id) { return program_.meanings_[id]; }
  void report(Span span, syntax::Problem problem, std::string message, std::string remedy);
  [[nodiscard]] bool since(NodeId id, unsigned series, unsigned patch = 0) const {
    return ast_.version(id).since(series, patch);
  }

  // check_declarations.cpp
  TypeId declaration(NodeId id);
  TypeId denoted(NodeId type_name);
  TypeId type_name(NodeId id);
  TypeId array_of(TypeId element, NodeId length, DataLocation location);
  TypeId variable(NodeId id);
  TypeId inferred(NodeId id);
  TypeId callable(NodeId id);
  TypeId getter(NodeId id, TypeId type);
  TypeId tuple_of(std::span<const NodeId> nodes);
  TypeId in_memory(TypeId tuple);

  // check_names.cpp
  TypeId identifier(NodeId id);
  TypeId yul_name(NodeId id);
  TypeId undeclared(NodeId id);
  const std::vector<NodeId>& overloads(EntryId first);
  Candidate declared(NodeId declaration) { return {check(declaration), declaration}; }
  TypeId choose(NodeId id, const Candidates& candidates);
  [[nodiscard]] NodeId call_of(NodeId callee) const;
  int fit(TypeId function, NodeId call);

  // check_members.cpp
  TypeId member(NodeId id);
  bool own_members(NodeId id, TypeId object, Candidates& out);
  bool static_members(NodeId id, TypeId named, Candidates& out);
  void contract_members(NodeId id, NodeId contract, Candidates& out);
  TypeId through_contract_name(NodeId declaration, NodeId user);
  std::vector<NodeId> directives_for(NodeId user, TypeId object);
  bool attached_functions(NodeId id, TypeId object, Candidates& out);
  void attach(NodeId function, TypeId object, Candidates& out);
  NodeId field(NodeId holder, Symbol name) const;

  // check_builtins.cpp
  void add_builtin(NodeId id, std::string_view owner, TypeId object, Candidates& out);
  TypeId builtin_type(Builtin builtin, NodeId user, TypeId object);
  TypeId listed_type(Builtin builtin, unsigned series);
  TypeId array_function(Builtin builtin, NodeId user, TypeId array);
  TypeId builtin_function(Builtin builtin, const std::vector<TypeId>& parameters,
                          const std::vector<TypeId>& results);

  // check_expressions.cpp
  TypeId number(NodeId id);
  TypeId subscript(NodeId id);
  TypeId tuple(NodeId id);
  TypeId array_literal(NodeId id);
  TypeId creation(NodeId id);
  TypeId call(NodeId id);
  TypeId construction(NodeId id, TypeId structure);
  TypeId conversion(NodeId id, TypeId to);
  bool accepts_ether(NodeId contract);
  TypeId decoded(NodeId type_names);
  TypeId single(TypeId tuple);

  // check_operators.cpp
  TypeId unary(NodeId id);
  TypeId binary(NodeId id);
  TypeId operand_type(NodeId id, TypeId left, TypeId right);
  TypeId user_operator(NodeId id, TypeId operand);
  TypeId common(TypeId a, TypeId b);
  bool converts(TypeId from, TypeId to);
  bool reference_converts(TypeId from, TypeId to);

  // check_constants.cpp
  NumberId value_of(NodeId id);
  std::optional<Number> fold(NodeId id);
  std::optional<Number> fold_name(NodeId id);
  std::optional<Number> selector(NodeId declaration);
  std::optional<Number> fold_call(NodeId id);
  std::optional<Number> fold_operator(NodeId id);
  std::optional<Number> converted(NodeId id, TypeId to);
  TypeId constant_type(NodeId id, const std::optional<Number>& value);

  Program& program_;
  const Ast& ast_;
  Types& types_;
  const Inheritance& inheritance_;
  FileScopes& scopes_;
  Steps steps_;
  NodeId current_;
  std::size_t depth_ = 0;
  std::size_t errors_ = 0;  // In the file at hand.
  Table<NodeId, bool> folded_;
  std::unordered_map<std::uint64_t, NodeId> fields_;    // By struct or enum, and name.
  std::unordered_map<NodeId, std::uint32_t> ordinals_;  // Of enum values.
  std::unordered_map<EntryId, std::vector<NodeId>> overloads_;
  std::unordered_map<std::uint64_t, TypeId> builtin_types_;
  Table<FileId, std::vector<NodeId>> file_directives_;
};

}  // namespace solassay::sema
