#include "rules/file.h"

namespace solassay::rules::single_quotes {
namespace {

void check(const File& file, Findings& out) {
  for (const NodeId id : file.nodes(NodeKind::String)) {
    if (file.ast.text(id).ends_with('\'')) out.at(id, "this string is in single quotes");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "single-quotes",
    .defect = "8I",
    .severity = Severity::Info,
    .title = "A string is in single quotes",
    .why = "The convention is double quotes.",
    .fix = "Use double quotes.",
    .bad = R"sol(
string public constant NAME = 'vault';)sol",
    .good = R"sol(
string public constant NAME = "vault";)sol",
    .on_file = check,
};

}  // namespace solassay::rules::single_quotes
