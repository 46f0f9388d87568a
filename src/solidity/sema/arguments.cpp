#include "solidity/sema/arguments.h"

#include <algorithm>
#include <vector>

namespace solassay::sema {

using syntax::NodeKind;

SmallVector<NodeId> ordered_arguments(const syntax::Ast& ast, NodeId call, NodeId callee,
                                      bool skips_first) {
  const auto written = ast.children(call).subspan(1);
  SmallVector<NodeId> arguments(written.begin(), written.end());
  if (!ast[call].has(syntax::Flag::Braced) || !callee || ast.kind(callee) == NodeKind::Variable)
    return arguments;

  const auto all =
      ast.kind(callee) == NodeKind::Struct ? ast.children(callee) : ast.callable(callee).parameters;
  std::vector<NodeId> parameters(all.begin() + (skips_first && !all.empty() ? 1 : 0), all.end());
  // A struct's constructor leaves out its mappings.
  std::erase_if(parameters, [&](NodeId parameter) {
    return ast.kind(callee) == NodeKind::Struct &&
           ast.kind(ast.child(parameter)) == NodeKind::MappingType;
  });
  if (parameters.size() != arguments.size()) return arguments;
  FlatMap<syntax::Symbol, NodeId> by_name;
  for (const NodeId argument : written) by_name[ast.symbol(argument)] = argument;
  std::ranges::transform(parameters, arguments.begin(),
                         [&](NodeId parameter) { return by_name[ast.symbol(parameter)]; });
  return arguments;
}

}  // namespace solassay::sema
