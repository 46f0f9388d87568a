#include "analysis/protocol/randomness.h"

#include "rules/findings.h"

namespace solassay::rules::block_number_clock {
namespace {

// A few blocks only order transactions, or keep within the reach of `blockhash`.
bool is_span(Contract& c, TermId id) {
  const Number* blocks = c.number(id);
  return blocks != nullptr ? *blocks > Number(256) : !c.from(id, Source::Block);
}

void check_site(Contract& c, const Entry& entry, const Site& site, Findings& out) {
  const auto is_number = [&](TermId id) { return c[c.unconverted(id)].is(Builtin::BlockNumber); };
  const Term& term = c[site.value];
  if (!term.is(TermKind::Binary) || !c.has(site.value, Part::BlockNumber)) return;
  const auto measures = [&](TermId now, TermId other) {
    const bool is_elapsed = c[now].token == TokenKind::Minus && is_number(c[now].left()) &&
                            c.number(c[now].right()) == nullptr;
    if (term.token == TokenKind::Plus) return is_number(now) && is_span(c, other);
    if (term.token == TokenKind::Star || term.token == TokenKind::Slash)
      return is_elapsed || is_number(now);
    if (!c.is_order(site.value)) return false;
    const bool is_end = c[other].token == TokenKind::Plus &&
                        (is_span(c, c[other].right()) ||
                         (c.number(c[other].right()) == nullptr && is_span(c, c[other].left())));
    return (is_elapsed && is_span(c, other)) ||
           (is_number(now) && (is_end || (c.number(other) != nullptr && is_span(c, other))));
  };
  if (measures(term.left(), term.right()) || measures(term.right(), term.left()))
    out.at(entry, site.frame, site.inst->node, "a span of time is counted in blocks")
        .lower_to(Severity::Low);
}

void check(Contract& c, Findings& out) {
  for (const Randomness::Draw& draw : c.get<Randomness>().draws_from(Part::BlockNumber)) {
    out.at(*draw.entry, draw.read.frame, draw.read.inst->node, "the block's number decides a draw")
        .note(draw.use, "used here")
        .lower_to(Severity::Low, !draw.matters);
  }
  for (const Entry& entry : c.entries()) {
    for (const Site& site : entry.sites(Op::Binary)) check_site(c, entry, site, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "block-number-clock",
    .defect = "2G",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "The block's number serves as a clock or decides a draw",
    .why =
        "The next number is known to all, and the time between blocks differs from chain to chain "
        "and changes with upgrades.",
    .fix = "Measure time with `block.timestamp`, and take randomness from a verifiable source.",
    .bad = R"sol(
uint opens = block.number + 5760 * 30;
function join() external payable { require(block.number >= opens); })sol",
    .good = R"sol(
uint opens = block.timestamp + 30 days;
function join() external payable { require(block.timestamp >= opens); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::block_number_clock
