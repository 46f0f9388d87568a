#include "rules/file.h"

namespace solassay::rules::old_compiler {
namespace {

void check(const File& file, Findings& out) {
  const std::string_view text = file.ast.text(file.source.span);
  for (const NodeId id : file.nodes(NodeKind::Pragma)) {
    const std::vector<std::string> ranges = syntax::version_ranges(
        text.substr(file.ast[id].span.begin - file.source.span.begin, file.ast.text(id).size()));
    const std::vector<syntax::Version> allowed =
        ranges.empty() ? std::vector<syntax::Version>() : syntax::allowed_versions(ranges);
    if (!allowed.empty() && !allowed.front().since(8, 17))
      out.at(id, fmt::format("the newest compiler that this allows is {}", allowed.front().text()));
  }
}

}  // namespace

extern const Rule kRule{
    .id = "old-compiler",
    .defect = "9B",
    .severity = Severity::Low,
    .title = "The pragma allows only old compilers",
    .why =
        "Compilers before 0.8 do not check arithmetic, and those before 0.8.17 have known bugs in "
        "the code that they generate.",
    .fix = "Move to a recent release of 0.8.",
    .bad = R"sol(
pragma solidity 0.7.6;
contract Empty {})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Empty {})sol",
    .on_file = check,
};

}  // namespace solassay::rules::old_compiler
