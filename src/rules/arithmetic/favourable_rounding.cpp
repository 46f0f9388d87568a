#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::favourable_rounding {
namespace {

// Whether the price is `amount * x / y`, rounded down, at a rate that can be below one.
bool is_floor_of(Contract& c, TermId price, TermId amount) {
  if (c[c.unconverted(price)].is(TermKind::Choice) && plain(c, price) == c.unconverted(price))
    return any(c[c.unconverted(price)].parts(), [&](TermId side) {
      return !c[side].is(TermKind::Choice) && is_floor_of(c, side, amount);
    });
  const std::optional<Ratio> ratio = ratio_of(c, price);
  return ratio && ratio->is_rounded_down && among(ratio->factors, amount) &&
         c.is_made_of(ratio->divisor, Part::Storage | Part::Balance | Part::Result) &&
         !c.is_immutable(c[ratio->divisor].place()) && ratio->factors.size() > 1;
}

void check_taking(Contract& c, const Entry& entry, const Effect& taking, TermId amount,
                  Findings& out) {
  if (!c[amount].is(TermKind::Parameter) ||
      c.get<Authority>().is_administrative(entry, taking.guards))
    return;
  const auto report = [&](const Effect& giving, TermId price) {
    if (!price || !is_floor_of(c, price, amount)) return;
    const auto refuses_zero = [&](TermId atom) {
      return among(c[atom].parts(), price) && among(c[atom].parts(), Terms::kFalse);
    };
    out.at_header(entry, giving,
                  fmt::format("what the caller gives for {} is rounded down", c.text(amount)))
        .note(taking.inst->node, "taken here")
        .caused_by(entry.function)
        .lower_to(Severity::Low, any(c.checks(entry, giving.guards), refuses_zero));
  };
  for (const Effect* write : entry.writes) {
    // It gives up shares, or takes on a debt.
    if ((c.subtracts(*write) || c.has(write->subject, Part::Sender)) &&
        taking.kind == EffectKind::Call && is_account_record(c, write->subject))
      report(*write, change_of(c, *write));
  }
  for (const Payment& payment : entry.payments) {
    if (c.is_caller(payment.from)) report(*payment.call, payment.amount);
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    for (const Payment& payment : entry.payments) {
      if (!payment.from) check_taking(c, entry, *payment.call, payment.amount, out);
    }
    for (const Effect* write :
         entry.payments.empty() ? std::span<const Effect* const>() : std::span(entry.writes)) {
      if (c.adds(*write) && is_account_record(c, write->subject))
        check_taking(c, entry, *write, change_of(c, *write), out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "favourable-rounding",
    .defect = "11E",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A price is rounded down in the caller's favour",
    .why =
        "The caller names what it takes, and what it gives for that is rounded down. A small "
        "enough amount costs nothing, and can be taken again and again.",
    .fix = "Round what the caller gives up, and what it takes down.",
    .bad = R"sol(
uint supply;
uint pot;
mapping(address => uint) shares;
function take(uint amount) external {
    uint burnt = amount * supply / pot;
    shares[msg.sender] -= burnt;
    supply -= burnt;
    pot -= amount;
    payable(msg.sender).transfer(amount);
})sol",
    .good = R"sol(
uint supply;
uint pot;
mapping(address => uint) shares;
function take(uint amount) external {
    uint burnt = (amount * supply + pot - 1) / pot;
    shares[msg.sender] -= burnt;
    supply -= burnt;
    pot -= amount;
    payable(msg.sender).transfer(amount);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::favourable_rounding
