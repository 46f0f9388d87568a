#include "analysis/protocol/authority.h"
#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::repeatable_withdrawal {
namespace {

void check_payment(Contract& c, const Entry& entry, const Payment& payment, Findings& out) {
  TermList basis = c.places_in(payment.amount);
  for (const TermId atom : c.checks(entry, payment.call->guards)) {
    if (c.is_order(atom) && c.mentions_any(c[atom].left(), c.inputs_in(payment.amount)))
      std::ranges::copy(c.places_in(c[atom].right()), std::back_inserter(basis));
  }
  const auto credit = std::ranges::find_if(basis, [&](TermId place) {
    return !c.is_fixed(place) && !c[place].is(TermKind::Length) &&
           c.type(place).is(TypeKind::Integer) && !c.writes_to(place).empty();
  });
  // A part of the balance is gone once it is paid.
  if (credit == basis.end() || c.is_made_of(payment.amount, Part::Balance)) return;
  const auto matters = [&](const Effect* write) {
    const auto is_it = [&](TermId part) {
      return c.is_stored(part) && c.overlap(c[part].place(), write->subject);
    };
    const bool is_total = c.is_fixed(write->subject) && (c.adds(*write) || c.subtracts(*write)) &&
                          !c.mentions(*credit, write->subject);
    return !is_lock(c, entry, write->subject) && !is_total &&
           (c.same_root(write->subject, *credit) || any(c.all_in(payment.amount), is_it) ||
            any(c.checks(entry, payment.call->guards),
                [&](TermId atom) { return any(c.all_in(atom), is_it); }));
  };
  const auto may_spend = [&](const Effect* call) {
    return !only_reads(c.ast, *call) && message_of(c.terms(), *call).kind > Message::Kind::Transfer;
  };
  if (any(entry.writes, matters) || any(entry.calls, may_spend) || !entry.destructions.empty())
    return;
  out.at(
      entry, *payment.call,
      fmt::format("{} is paid out and left as it was, so it can be taken again", c.text(*credit)));
}

void check(Contract& c, Findings& out) {
  auto& authority = c.get<Authority>();
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.has_unknown) continue;
    for (const Payment& payment : entry.payments) {
      if (!payment.from && !authority.is_paid(entry, payment.call->guards) &&
          !authority.is_administrative(entry, payment.call->guards))
        check_payment(c, entry, payment, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "repeatable-withdrawal",
    .defect = "6D",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A credit is paid out and never used up",
    .why =
        "The function pays the caller by what is on record for it, and leaves that record as it "
        "was. The same call can be made until the contract is empty.",
    .fix = "Reduce or clear the credit before paying it.",
    .bad = R"sol(
mapping(address => uint) credit;
function deposit() external payable { credit[msg.sender] += msg.value; }
function refund() external { payable(msg.sender).transfer(credit[msg.sender]); })sol",
    .good = R"sol(
mapping(address => uint) credit;
function deposit() external payable { credit[msg.sender] += msg.value; }
function refund() external {
    uint owed = credit[msg.sender];
    credit[msg.sender] = 0;
    payable(msg.sender).transfer(owed);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::repeatable_withdrawal
