#include "rules/file.h"

namespace solassay::rules::could_be_external {
namespace {

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Function)) {
    if (ast[id].keyword != Keyword::Function || !ast.callable(id).body ||
        !sema::is_externally_visible(ast, id) || ast[id].visibility == Visibility::External)
      continue;
    // Contracts that are not here may call a virtual function, and an override must stay as open.
    const NodeId base = overridden_by(file.program, id);
    if (ast[id].has(syntax::Flag::Virtual) ||
        (base && ast[base].visibility != Visibility::External) ||
        !file.program.inheritance().is_complete(ast.contract_of(id)))
      continue;
    if (!file.usage.has(id, Usage::Way::Internally))
      out.at(id, fmt::format("{} is public, and nothing calls it from inside", out.code(id)));
  }
}

}  // namespace

extern const Rule kRule{
    .id = "could-be-external",
    .defect = "5D",
    .severity = Severity::Gas,
    .title = "A public function is never called from inside",
    .why =
        "`external` says how it is used and, before 0.6.9, is the only way to read array arguments "
        "without copying them.",
    .fix = "Declare it `external`.",
    .bad = R"sol(
function sum(uint a, uint b) public pure returns (uint) { return a + b; })sol",
    .good = R"sol(
function sum(uint a, uint b) external pure returns (uint) { return a + b; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::could_be_external
