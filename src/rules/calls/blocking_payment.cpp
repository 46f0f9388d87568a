#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::blocking_payment {
namespace {

void check_call(Contract& c, const Entry& entry, const Effect& call, TermId party, Findings& out) {
  const TermList homes = c.places_in(party);
  if (homes.empty() || c.has(party, Part::Caller) ||
      c.get<Authority>().acts_for(entry, call.guards, party) || !c.must_succeed(entry, call))
    return;
  const bool is_stranger = c.from(party, Source::Earlier);
  // The party keeps its place for as long as it refuses.
  const auto replaces = [&](const Effect* write) {
    return any(homes, [&](TermId home) { return c.overlap(write->subject, home); }) &&
           c.is_address(write->value) && c.is_chosen(write->value);
  };
  const auto pays_other = [&](const Payment& payment) {
    return !payment.from && payment.to != party && payment.call != &call;
  };
  const bool holds_place = is_stranger && any(entry.writes, replaces);
  const bool is_shared = call.in_loop
                             ? c.has(party, Part::Pass)
                             : any(entry.payments, pays_other) &&
                                   (is_stranger || !c.is_fixed(homes.front()) || call.value);
  const bool is_only_way =
      is_stranger && (c.is_fixed(homes.front()) || !call.value) && !entry.writes.empty();
  if (!holds_place && !is_shared && !is_only_way) return;
  // Another account's only payout waits on a stranger, who can refuse ether at no cost.
  const bool holds_funds = is_stranger && !call.in_loop && call.value && !entry.writes.empty() &&
                           any(entry.payments, pays_other) && !c.has(party, Part::Input);
  out.at(entry, call,
         fmt::format("{} can make {} revert by refusing this call", c.text(party),
                     out.code(entry.function)))
      .lower_to(Severity::Low, !holds_place && !holds_funds);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    for (const Effect* call : entry.calls) {
      const Message::Kind kind = message_of(c.terms(), *call).kind;
      if (call->subject && !only_reads(c.ast, *call) &&
          (kind == Message::Kind::Empty ||
           (kind == Message::Kind::Other && c.from(call->subject, Source::Earlier))))
        check_call(c, entry, *call, call->subject, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "blocking-payment",
    .defect = "3B",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "One recipient can block a function for everyone",
    .why =
        "The function reverts unless a payment to someone else goes through. That recipient can be "
        "a contract that always refuses it.",
    .fix = "Record what is owed, and let each recipient withdraw it.",
    .bad = R"sol(
address leader;
uint highest;
function bid() external payable {
    require(msg.value > highest);
    payable(leader).transfer(highest);
    (leader, highest) = (msg.sender, msg.value);
})sol",
    .good = R"sol(
address leader;
uint highest;
mapping(address => uint) owed;
function bid() external payable {
    require(msg.value > highest);
    owed[leader] += highest;
    (leader, highest) = (msg.sender, msg.value);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::blocking_payment
