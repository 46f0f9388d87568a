#include "analysis/protocol/randomness.h"

#include "rules/findings.h"

namespace solassay::rules::timestamp_decides {
namespace {

bool is_short(const Contract& c, TermId id) {
  const Number* seconds = c.number(id);
  return seconds != nullptr && *seconds > Number(1) && *seconds <= Number(900);
}

bool has_short_span(Contract& c, TermId value) {
  return any(c.values_in(value), [&](TermId part) {
    return (c[part].token == TokenKind::Plus || c[part].token == TokenKind::Minus) &&
           is_short(c, c[part].right());
  });
}

// What is wrong with comparing the time so. Empty if nothing is.
std::string_view fault_in(Contract& c, const Entry& entry, TermId test) {
  const bool is_left = c.is_made_of(c[test].left(), Part::Timestamp);
  const TermId time = is_left ? c[test].left() : c[test].right();
  const TermId other = is_left ? c[test].right() : c[test].left();
  const bool is_plain = c[c.unconverted(time)].is(Builtin::Timestamp);
  const auto is_required = [&](const Guard* check) { return check->condition == test; };
  if (!c.is_order(test)) {
    const bool is_marker = any(c.places_in(other), [&](TermId place) {
      return any(entry.writes, [&](const Effect* write) { return write->subject == place; });
    });
    return is_plain && other != Terms::kFalse && !is_marker ? "must match to the second" : "";
  }
  const auto is_set_short = [&](TermId place) {
    return any(c.writes_to(place), [&](const Use& write) {
      return !c.adds(*write.effect) && has_short_span(c, write.effect->value);
    });
  };
  const bool is_elapsed =
      c[time].token == TokenKind::Minus && c[c[time].left()].is(Builtin::Timestamp);
  if ((is_elapsed && is_short(c, other)) ||
      (is_plain && (has_short_span(c, other) || any(c.places_in(other), is_set_short))))
    return "decides within a window of minutes or less";
  if (is_plain && c.number(other) != nullptr && c.number(other)->bits() > 28)
    return "decides at a fixed second";
  const auto pays = [&](const Payment& payment) {
    return !payment.from && among(c.conditions_before(entry, payment.call->guards), test);
  };
  if (is_plain && any(entry.payments,
                      [&](const Payment& payment) { return c[payment.to].condition() == test; }))
    return "decides who is paid";
  return is_plain && !any(entry.checks, is_required) && !among(c.conditions(entry, {}), test) &&
                 any(entry.payments, pays)
             ? "decides whether a payment is made"
             : "";
}

void check(Contract& c, Findings& out) {
  for (const Randomness::Draw& draw : c.get<Randomness>().draws_from(Part::Timestamp)) {
    out.at(*draw.entry, draw.read.frame, draw.read.inst->node, "the block's time decides a draw")
        .note(draw.use, "used here")
        .lower_to(Severity::Low, !draw.matters);
  }
  for (const Entry& entry : c.entries()) {
    if (entry.is_creation) continue;
    for (const Site& site : entry.sites(Op::Binary)) {
      const Term& test = c[site.value];
      if (!test.is(TermKind::Binary) || test.type != sema::Types::kBool ||
          !c.is_made_of(site.value, Part::Timestamp))
        continue;
      if (const std::string_view fault = fault_in(c, entry, site.value); !fault.empty()) {
        out.at(entry, site.frame, site.inst->node, fmt::format("the block's time {}", fault))
            .lower_to(Severity::Low);
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "timestamp-decides",
    .defect = "2A",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "The exact time of the block decides an outcome",
    .why =
        "A block's producer has some say in its time, and a caller in which block to use. That is "
        "enough to win a draw, an exact match or a window of seconds.",
    .fix = "Use time only for long deadlines, and take randomness from a verifiable source.",
    .bad = R"sol(
function play() external payable {
    if (block.timestamp % 7 == 0) payable(msg.sender).transfer(2 * msg.value);
})sol",
    .good = R"sol(
uint deadline = block.timestamp + 7 days;
function join() external payable { require(block.timestamp < deadline); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::timestamp_decides
