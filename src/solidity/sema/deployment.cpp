#include "solidity/sema/deployment.h"

#include <algorithm>
#include <unordered_set>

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

}  // namespace

bool is_deployable(const Program& program, NodeId contract) {
  return program.inheritance().is_complete(contract) && is_concrete(program, contract);
}

std::vector<NodeId> contracts_to_analyse(const Program& program) {
  const Ast& ast = program.ast();
  std::vector<NodeId> found;
  std::unordered_set<NodeId> inherited;
  for (const NodeId contract : program.contracts()) {
    if (!ast.files()[ast.file_of(contract)].requested ||
        ast[contract].keyword == Keyword::Interface)
      continue;
    found.push_back(contract);
    // Each base is marked by its direct heirs, so a long chain costs no more than its length.
    for (const NodeId invocation : ast.children(ast.child(contract))) {
      const NodeId base = program.target(ast.child(invocation));
      if (base && base != contract && ast.bears_on(contract, base)) inherited.insert(base);
    }
  }
  std::erase_if(found, [&](NodeId contract) {
    return inherited.contains(contract) && !is_concrete(program, contract);
  });
  return found;
}

}  // namespace solassay::sema
