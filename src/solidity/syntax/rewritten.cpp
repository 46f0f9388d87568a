#include "solidity/syntax/rewritten.h"

#include <array>

#include "base/parallel.h"

namespace solassay::syntax {

Ast rewritten(const Ast& ast, const std::function<std::string(std::string_view)>& rewrite) {
  std::vector<Unit> units(ast.files().size());
  parallel_for(units.size(), [&](std::size_t i) {
    const SourceFile& file = ast.files()[FileId::at(i)];
    Unit& unit = units[i];
    unit = {.name = file.name,
            .text = rewrite(ast.text(file.span)),
            .path = file.path,
            .role = file.role,
            .requested = file.requested};
    unit.tree = parse(unit.text, std::array{file.version.text()});
    for (const NodeId item : ast.children(file.root)) {
      if (ast.kind(item) == NodeKind::Import) unit.imported.push_back(ast.imported(item));
    }
    unit.imported.resize(unit.tree.imports.size());
  });
  return Ast(std::move(units));
}

}  // namespace solassay::syntax
