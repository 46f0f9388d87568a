#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/containers.h"
#include "solidity/sema/file_scopes.h"
#include "solidity/sema/program.h"

namespace solassay::sema {

// Gives each node its type, and each member access or overloaded name its declaration. Every
// answer is worked out on demand and kept, so the order of declarations does not matter.
//
// One checker first takes all that lies outside the bodies of functions. Nothing outside a body can
// name what is in it, so the bodies of different files can then be checked on different threads.
class Checker {
 public:
  // What all the checkers of a program look up.
  struct Index {
    explicit Index(const Ast& ast);

    FlatMap<std::uint64_t, NodeId> fields;    // By struct or enum, and name.
    FlatMap<NodeId, std::uint32_t> ordinals;  // Of enum values.
    Table<FileId, std::vector<NodeId>> file_directives;
    Table<FileId, std::vector<NodeId>> bodies;  // Of functions and modifiers, in order.
  };

  // What one file has used up and been told, over both passes.
  struct FileState {
    Steps steps;
    bool is_past_limit = false;
    std::vector<syntax::Diagnostic> diagnostics;
  };

  Checker(Program& program, const FileScopes& scopes, const Index& index);

  FileState check_declarations(FileId file);
  // After those of all files.
  FileState check_bodies(FileId file, FileState state);

 private:
  using NodeKind = syntax::NodeKind;

  // One thing that a name may mean.
  struct Candidate {
    TypeId type;
    NodeId declaration;
    Builtin builtin = Builtin::None;
  };
  using Candidates = SmallVector<Candidate, 4>;
  using TypeList = SmallVector<TypeId>;

  // checker.cpp
  // From `first`, up to but not including `end`.
  void check_nodes(NodeId first, NodeId end);
  [[nodiscard]] bool may_write(NodeId id) const { return first_own_ <= id && id < end_of_own_; }
  TypeId check(NodeId id) {
    if (!id) return Types::kUnknown;
    return meaning(id).type ? meaning(id).type : check_anew(id);
  }
  TypeId check_anew(NodeId id);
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
  std::span<const NodeId> overloads(EntryId first);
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
  SmallVector<NodeId> directives_for(NodeId user, TypeId object);
  bool attached_functions(NodeId id, TypeId object, Candidates& out);
  void attach(NodeId function, TypeId object, Candidates& out);
  NodeId field(NodeId holder, Symbol name) const;

  // check_builtins.cpp
  void add_builtin(NodeId id, std::string_view owner, TypeId object, Candidates& out);
  TypeId builtin_type(Builtin builtin, NodeId user, TypeId object);
  TypeId listed_type(Builtin builtin, unsigned series);
  TypeId array_function(Builtin builtin, NodeId user, TypeId array);
  TypeId builtin_function(Builtin builtin, const TypeList& parameters, const TypeList& results);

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
  const Index& index_;
  ScopeCache scopes_;
  FileState file_;  // Of the file at hand.
  NodeId first_own_{0};
  NodeId end_of_own_;
  NodeId current_;
  std::size_t depth_ = 0;
  std::unordered_map<EntryId, SmallVector<NodeId, 2>> overloads_;
  FlatMap<std::uint64_t, TypeId> builtin_types_;
};

}  // namespace solassay::sema
