#include <algorithm>

#include "rules/file.h"

namespace solassay::rules::floating_pragma {
namespace {

void check(const File& file, Findings& out) {
  const auto contracts = file.nodes(NodeKind::Contract);
  const auto deployed = std::ranges::find_if(contracts, [&](NodeId id) {
    return file.ast[id].keyword == Keyword::Contract && !file.ast[id].has(syntax::Flag::Abstract);
  });
  if (deployed == contracts.end()) return;
  NodeId floating;
  for (const NodeId id : file.nodes(NodeKind::Pragma)) {
    for (const std::string& range : syntax::version_ranges(file.ast.text(id))) {
      const auto version = syntax::Version::find_in(range);
      if (version && trim(replace_all(range, "=", "")) == version->text()) return;
      floating = id;
    }
  }
  out.at(floating ? floating : *deployed,
         floating ? "this allows more than one compiler" : "the file has no `pragma solidity`");
}

}  // namespace

extern const Rule kRule{
    .id = "floating-pragma",
    .defect = "9C",
    .severity = Severity::Info,
    .title = "The compiler's version is not pinned",
    .why =
        "The contract may be deployed with a compiler that it was never tested with. A range is "
        "right only for code that others import.",
    .fix = "Name one version.",
    .bad = R"sol(
pragma solidity ^0.8.0;
contract Empty {})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Empty {})sol",
    .on_file = check,
};

}  // namespace solassay::rules::floating_pragma
