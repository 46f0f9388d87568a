#include "rules/file.h"

namespace solassay::rules::missing_reason {
namespace {

void check(const File& file, Findings& out) {
  if (!file.source.version.since(4, 22)) return;
  for (const NodeId id : file.nodes(NodeKind::Call)) {
    const Builtin callee = file.program[file.ast.child(id)].builtin;
    const NodeId reason = file.ast.child(id, callee == Builtin::Require ? 2 : 1);
    if ((callee == Builtin::Require || callee == Builtin::Revert) &&
        (!reason || file.ast.text(reason).size() == 2)) {
      if (!reason || file.ast.kind(reason) == NodeKind::String)
        out.at(id, fmt::format("{} gives no reason", out.code(file.ast.child(id))));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "missing-reason",
    .defect = "8L",
    .severity = Severity::Info,
    .title = "A check reverts without a reason",
    .why = "A user whose transaction fails is told nothing about why.",
    .fix = "Give a message or a custom error.",
    .bad = R"sol(
function half(uint n) external pure returns (uint) { require(n > 1); return n / 2; })sol",
    .good = R"sol(
function half(uint n) external pure returns (uint) { require(n > 1, "small"); return n / 2; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::missing_reason
