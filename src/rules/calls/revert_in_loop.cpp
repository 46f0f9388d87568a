#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::revert_in_loop {
namespace {

void check_call(Contract& c, const Entry& entry, const Effect* call, Findings& out) {
  if (!call->in_loop || delegates(*call->inst) || only_reads(c.ast, *call)) return;
  TermId party = call->subject;
  for (const Payment& payment : entry.payments) {
    if (payment.call == call && payment.token && !c.has(party, Part::Pass))
      party = payment.from && c.has(payment.from, Part::Pass) ? payment.from : payment.to;
  }
  // A queue's head differs on each pass without an index.
  const auto is_moved = [&](TermId place) {
    return any(entry.writes, [&](const Effect* write) {
      return write->in_loop && write->subject != place && c.mentions(place, write->subject);
    });
  };
  if ((!c.has(party, Part::Pass) && !any(c.places_in(party), is_moved)) ||
      !c.must_succeed(entry, *call))
    return;
  // A caller who gives the list can leave a party out.
  const bool is_stored =
      c.is_made_of(party, Part::Storage) && !any(c.places_in(party), [&](TermId place) {
        return any(c.keys(place),
                   [&](TermId key) { return c.has(key, Part::Input) && !c[key].is_carried(); });
      });
  const Message::Kind kind = message_of(c.terms(), *call).kind;
  const bool can_refuse = party == call->subject &&
                          (kind == Message::Kind::Empty || kind == Message::Kind::Other) &&
                          (call->value || c.from(party, Source::Earlier));
  out.at(entry, *call,
         fmt::format("if {} makes this call fail, every pass is undone", c.text(party)))
      .lower_to(Severity::Low, !is_stored || !can_refuse);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    for (const Effect* call : entry.calls) check_call(c, entry, call, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "revert-in-loop",
    .defect = "4D",
    .severity = Severity::Medium,
    .title = "One failing call in a loop reverts all the others",
    .why =
        "Each pass pays or calls a different party and must succeed. One party that refuses blocks "
        "everyone.",
    .fix = "Record what is owed and let each party withdraw, or let a failed pass be skipped.",
    .bad = R"sol(
address payable[] members;
function join() external { members.push(payable(msg.sender)); }
function share() external { for (uint i; i < members.length; i++) members[i].transfer(1); })sol",
    .good = R"sol(
address payable[] members;
mapping(address => uint) owed;
function join() external { members.push(payable(msg.sender)); }
function share() external { for (uint i; i < members.length; i++) owed[members[i]] += 1; })sol",
    .supersedes = "blocking-payment",
    .on_contract = check,
};

}  // namespace solassay::rules::revert_in_loop
