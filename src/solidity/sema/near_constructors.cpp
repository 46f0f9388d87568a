#include "solidity/sema/near_constructors.h"

#include <algorithm>

#include "base/text.h"

namespace solassay::sema {

bool resembles(std::string_view name, std::string_view model) {
  const std::string a = lower(replace_all(name, "_", ""));
  const std::string b = lower(replace_all(model, "_", ""));
  const std::size_t slips = std::min<std::size_t>(b.size() / 4, 2);
  if (a.size() > b.size() + slips || b.size() > a.size() + slips || a.size() > 100) return a == b;
  return edit_distance(a, b) <= slips;
}

std::vector<NodeId> near_constructors(const Program& program, NodeId contract) {
  const Ast& ast = program.ast();
  std::vector<NodeId> found;
  if (program.special_function(contract, syntax::Keyword::Constructor)) return found;
  for (const NodeId member : ast.members(contract)) {
    if (ast.kind(member) != syntax::NodeKind::Function || !ast.symbol(member)) continue;
    const bool only_reads =
        ast[member].mutability == Mutability::View || ast[member].mutability == Mutability::Pure;
    if (only_reads || !ast.callable(member).returns.empty()) continue;
    if (resembles(ast.name(member), ast.name(contract)) ||
        resembles(ast.name(member), "constructor"))
      found.push_back(member);
  }
  return found;
}

}  // namespace solassay::sema
