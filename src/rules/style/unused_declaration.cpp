#include "rules/file.h"

namespace solassay::rules::unused_declaration {
namespace {

// Whether all the code that could use the member is here.
bool is_closed(const File& file, NodeId id) {
  const NodeId contract = file.ast.contract_of(id);
  if (!contract || file.ast[contract].has(syntax::Flag::Broken) ||
      sema::is_externally_visible(file.ast, id))
    return false;
  if (file.ast[id].visibility == Visibility::Private) return true;
  return !file.program.is_base(contract) && is_deployable(file.program, contract) &&
         !file.ast[id].has(syntax::Flag::Virtual) && !overridden_by(file.program, id);
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeKind kind : {NodeKind::Function, NodeKind::Modifier}) {
    for (const NodeId id : file.nodes(kind)) {
      if (ast[id].keyword != Keyword::Constructor && ast.symbol(id) && !file.usage.is_used(id) &&
          is_closed(file, id))
        out.at(id, fmt::format("{} is never used", out.code(id)));
    }
  }
  for (const NodeId id : file.nodes(NodeKind::Variable)) {
    if (!ast.symbol(id) || file.usage.has(id, Usage::Way::Read)) continue;
    const NodeId owner = ast.owner(id);
    // An array that nothing uses keeps slots free for an upgrade.
    const bool is_gap = file.program.type(id).is(TypeKind::Array) && file.program.type(id).number;
    const bool is_local =
        ast.kind(owner) == NodeKind::Declaration && ast.children(ast.child(owner)).size() == 1;
    if (is_local || (ast.is_state_variable(id) && !is_gap && is_closed(file, id)))
      out.at(id, fmt::format("{} is never read", out.code(id)));
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unused-declaration",
    .defect = "8J",
    .severity = Severity::Low,
    .title = "A declaration is never used",
    .why =
        "It misleads readers, and a variable that is written and never read costs gas for nothing. "
        "A modifier that is never applied may be a missing guard.",
    .fix = "Remove it, or use it.",
    .bad = R"sol(
function helper() private {})sol",
    .good = R"sol(
function run() external { helper(); }
function helper() private {})sol",
    .on_file = check,
};

}  // namespace solassay::rules::unused_declaration
