#include "rules/file.h"

namespace solassay::rules::assembly {
namespace {

void check(const File& file, Findings& out) {
  for (const NodeId id : file.nodes(NodeKind::Assembly))
    out.at(id, "inline assembly goes round the compiler's checks");
}

}  // namespace

extern const Rule kRule{
    .id = "assembly",
    .defect = "8F",
    .severity = Severity::Info,
    .title = "Inline assembly is used",
    .why = "The compiler checks no types, bounds or overflow in it, and it is harder to review.",
    .fix = "Write it in Solidity where that can say the same.",
    .bad = R"sol(
function size(address who) external view returns (uint n) { assembly { n := extcodesize(who) } })sol",
    .good = R"sol(
function size(address who) external view returns (uint) { return who.code.length; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::assembly
