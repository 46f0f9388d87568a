#include "detectors/file.h"

namespace solassay::detectors {
namespace {

void check(const File& file, Alerts& out) {
  for (const NodeId id : file.nodes(N::String)) {
    if (file.ast.text(id).ends_with('\'')) out.at(id, "this string is in single quotes");
  }
}

}  // namespace

extern const Rule kSingleQuotes{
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

}  // namespace solassay::detectors
