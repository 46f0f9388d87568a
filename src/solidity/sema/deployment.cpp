#include "solidity/sema/deployment.h"

#include <algorithm>

namespace solassay::sema {
namespace {

using syntax::Keyword;

// Before 0.6 a function without a body, and before 0.7 an internal constructor, says `abstract`.
bool is_concrete(const Program& program, NodeId contract) {
  const Ast& ast = program.ast();
  if (ast[contract].keyword != Keyword::Contract || ast[contract].has(syntax::Flag::Abstract))
    return false;
  const NodeId constructor = program.special_function(contract, Keyword::Constructor);
  if (constructor && ast[constructor].visibility == syntax::Visibility::Internal) return false;
  return ast.version(contract).since(6) ||
         std::ranges::all_of(program.external_members(contract), [&](NodeId member) {
           return ast.kind(member) != syntax::NodeKind::Function || ast.callable(member).body;
         });
}

bool is_requested(const Ast& ast, NodeId contract) {
  return ast.files()[ast.file_of(contract)].requested;
}

// Only direct ones, so that a long chain costs no more than its length.
std::unordered_set<NodeId> bases_of_requested(const Program& program) {
  const Ast& ast = program.ast();
  std::unordered_set<NodeId> bases;
  for (const NodeId contract : program.contracts()) {
    if (!is_requested(ast, contract)) continue;
    for (const NodeId invocation : ast.children(ast.child(contract))) {
      const NodeId base = program.target(ast.child(invocation));
      if (base && base != contract && ast.bears_on(contract, base)) bases.insert(base);
    }
  }
  return bases;
}

}  // namespace

bool is_deployable(const Program& program, NodeId contract) {
  return program.inheritance().is_complete(contract) && is_concrete(program, contract);
}

std::vector<NodeId> contracts_to_analyse(const Program& program) {
  const Ast& ast = program.ast();
  const std::unordered_set<NodeId> inherited = bases_of_requested(program);
  std::vector<NodeId> found;
  std::ranges::copy_if(program.contracts(), std::back_inserter(found), [&](NodeId contract) {
    return is_requested(ast, contract) && ast[contract].keyword != Keyword::Interface &&
           (!inherited.contains(contract) || is_concrete(program, contract));
  });
  return found;
}

std::unordered_set<NodeId> partial_contracts(const Program& program) {
  const Ast& ast = program.ast();
  std::unordered_set<NodeId> found = bases_of_requested(program);
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    const NodeId created =
        ast.kind(id) == syntax::NodeKind::New ? program.target(ast.child(id)) : NodeId{};
    if (created && ast.bears_on(id, created)) found.erase(created);
  }
  return found;
}

bool has_fallback(const Program& program, NodeId contract) {
  const Ast& ast = program.ast();
  if (!program.inheritance().declares_fallback(contract)) return false;
  return std::ranges::any_of(program.external_members(contract), [&](NodeId member) {
    return ast[member].keyword == Keyword::Fallback && ast.callable(member).body;
  });
}

}  // namespace solassay::sema
