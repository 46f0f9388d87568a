#pragma once

#include <utility>
#include <vector>

#include "solidity/sema/file_scopes.h"
#include "solidity/sema/program.h"

namespace solassay::sema {

// Linearises each contract, and binds each plain name to the nearest declaration in scope. Members
// and overloads need types, and are left to the `Checker`.
class Resolver {
 public:
  Resolver(Program& program, const FileScopes& scopes);

  void linearise_all();
  // After that. It writes only to the file's own nodes, so threads may each resolve other files.
  void resolve(FileId file);

 private:
  void linearise(NodeId contract, Steps& steps);
  NodeId base_named(NodeId path);

  void visit(NodeId id);
  void visit_children(NodeId id);
  void visit_callable(NodeId id);
  void visit_scope(NodeId id);
  void visit_yul_name(NodeId id);
  void hoist_yul(NodeId block);
  void declare(NodeId declaration);
  void leave_scope(std::size_t mark);
  NodeId find(Symbol name, NodeId user);

  Program& program_;
  const Ast& ast_;
  ScopeCache scopes_;
  FileId file_;
  bool has_block_scopes_ = true;  // In 0.4, a local variable is seen in all of its function.
  Table<Symbol, NodeId> locals_;
  std::vector<std::pair<Symbol, NodeId>> shadowed_;
};

// Whether code in `contract` can call or use the member by its bare name.
bool is_in_scope(const Ast& ast, NodeId member, NodeId contract);

}  // namespace solassay::sema
