#include "rules/file.h"

namespace solassay::rules::unstated_visibility {
namespace {

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId contract : file.nodes(NodeKind::Contract)) {
    for (const NodeId id : ast.members(contract)) {
      if (ast[id].visibility != Visibility::Unstated) continue;
      if (ast.kind(id) == NodeKind::Variable && ast[id].mutability < Mutability::Constant)
        out.at(id, fmt::format("{} states no visibility, and is internal", out.code(id)));
      if (ast.kind(id) == NodeKind::Function && ast[id].keyword == Keyword::Function &&
          ast.callable(id).body)
        out.at(id, fmt::format("{} states no visibility, and is public", out.code(id)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unstated-visibility",
    .defect = "6B",
    .severity = Severity::Low,
    .title = "A visibility is left to the default",
    .why =
        "A function of 0.4 is then public, and a variable is internal. A reader cannot tell "
        "whether that was meant.",
    .fix = "Write the visibility out.",
    .bad = R"sol(
uint total;)sol",
    .good = R"sol(
uint private total;)sol",
    .on_file = check,
};

}  // namespace solassay::rules::unstated_visibility
