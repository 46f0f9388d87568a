#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::index_past_end {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Site& site : entry.sites(Op::Element)) {
      const TermId array = site.operands[0];
      const TermId index = site.operands[1];
      if (!c.type(array).is_array() || c.number(index) != nullptr) continue;
      const auto is_length = [&](TermId id) {
        return c[id].is(TermKind::Load) && c[c[id].place()].is(TermKind::Length) &&
               c[c[id].place()].base() == array;
      };
      const TermList known = c.conditions_before(entry, site.guards);
      const auto bounds = [&](TokenKind op) {
        return any(known, [&](TermId test) {
          return c[test].token == op && c[test].left() == index && is_length(c[test].right());
        });
      };
      if (bounds(TokenKind::LessEqual) && !bounds(TokenKind::Less) && !bounds(TokenKind::BangEqual))
        out.at(entry, site.frame, site.inst->node,
               fmt::format("{} can be one past the end", out.code(site.inst->node)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "index-past-end",
    .defect = "3D",
    .severity = Severity::Medium,
    .title = "An index may equal the length of its array",
    .why =
        "The check lets the index reach the length, which is one past the last element, so the "
        "access panics.",
    .fix = "Compare with `<`.",
    .bad = R"sol(
function sum(uint[] calldata all) external pure returns (uint total) {
    for (uint i; i <= all.length; i++) total += all[i];
})sol",
    .good = R"sol(
function sum(uint[] calldata all) external pure returns (uint total) {
    for (uint i; i < all.length; i++) total += all[i];
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::index_past_end
