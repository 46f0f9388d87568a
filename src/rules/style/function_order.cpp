#include <array>

#include "rules/file.h"

namespace solassay::rules::function_order {
namespace {

constexpr std::array kRanks = {"the constructor",      "`receive`",         "`fallback`",
                               "an external function", "a public function", "an internal function",
                               "a private function"};

std::size_t rank_of(const syntax::Node& function) {
  if (function.keyword == Keyword::Constructor) return 0;
  if (function.keyword != Keyword::Function) return function.keyword == Keyword::Receive ? 1 : 2;
  return function.visibility == Visibility::Unstated
             ? 4
             : 7 - static_cast<std::size_t>(function.visibility);
}

void check(const File& file, Findings& out) {
  for (const NodeId contract : file.nodes(NodeKind::Contract)) {
    std::size_t reached = 0;
    for (const NodeId id : file.ast.members(contract)) {
      if (file.ast.kind(id) != NodeKind::Function) continue;
      const std::size_t rank = rank_of(file.ast[id]);
      if (rank < reached) {
        out.at(id, fmt::format("{} comes after {}", kRanks.at(rank), kRanks.at(reached)));
        break;
      }
      reached = rank;
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "function-order",
    .defect = "8C",
    .severity = Severity::Info,
    .title = "Functions are not in the conventional order",
    .why =
        "Readers expect the constructor, `receive`, `fallback`, and then external, public, "
        "internal and private functions.",
    .fix = "Move the function.",
    .bad = R"sol(
function helper() private {}
function run() external { helper(); })sol",
    .good = R"sol(
function run() external { helper(); }
function helper() private {})sol",
    .on_file = check,
};

}  // namespace solassay::rules::function_order
