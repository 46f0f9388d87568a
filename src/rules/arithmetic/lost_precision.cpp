#include "analysis/protocol/loops.h"

#include "rules/findings.h"

namespace solassay::rules::lost_precision {
namespace {

bool keeps_remainder(Contract& c, const Entry& entry, const Effect& division) {
  return any(entry.sums, [&](const Effect* other) {
    if (other->inst->token == TokenKind::Percent)
      return other->subject == division.subject || c.mentions(division.subject, other->subject);
    const bool takes_it =
        other->inst->token == TokenKind::Minus && c.mentions(other->value, division.result);
    const bool restores = other->inst->token == TokenKind::Star &&
                          c.mentions(other->result, division.result) &&
                          (other->subject == division.value || other->value == division.value);
    return takes_it || restores;
  });
}

// Whether the quotient goes to each of several parties, or is all that a payment buys.
bool strands(Contract& c, const Entry& entry, const Effect& division) {
  if (!c.is_made_of(division.subject, Part::Value | Part::Balance | Part::Input | Part::Storage))
    return false;
  std::size_t takers = 0;
  const auto count = [&](const Effect& effect, TermId amount) {
    if (among(c.values_in(amount), division.result))
      takers += effect.in_loop && !division.in_loop ? 2U : 1U;
  };
  for (const Payment& payment : entry.payments) count(*payment.call, payment.amount);
  for (const Effect* write : entry.writes) {
    if (!c.is_fixed(write->subject) && !c.subtracts(*write) && entry.payments.empty())
      count(*write, write->value);
  }
  const bool is_purchase =
      c[division.subject].is(Builtin::Value) && c.number(division.value) == nullptr
          ? true
          : c[division.subject].is(Builtin::Value) && c.number(division.value)->bits() > 20;
  return (takers >= 2 || (takers == 1 && is_purchase)) && !keeps_remainder(c, entry, division);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* sum : entry.sums) {
      if (sum->inst->token == TokenKind::Slash && c.number(sum->result) == nullptr &&
          entry.is_transaction && strands(c, entry, *sum)) {
        out.at(entry, *sum, fmt::format("the remainder of {} goes to nobody", c.text(sum->result)));
      }
      if (sum->inst->token != TokenKind::Star) continue;
      for (const auto& [quotient, factor] :
           {std::pair(sum->subject, sum->value), std::pair(sum->value, sum->subject)}) {
        const Term& division = c[quotient];
        // To multiply by the divisor again is to round on purpose, and a scaled dividend loses
        // little.
        const auto is_scale = [&](TermId side) {
          return c.number(side) != nullptr && c.number(side)->bits() > 20;
        };
        if (division.token != TokenKind::Slash || division.right() == factor ||
            (c[division.left()].token == TokenKind::Star && is_scale(c[division.left()].right())))
          continue;
        const auto is_exact = [&, &of = division](const Effect* other) {
          return other->subject == of.left() &&
                 ((other->inst->token == TokenKind::Percent && other->value == of.right()) ||
                  (other->inst->token == TokenKind::Minus && other->value == sum->result));
        };
        const bool counts_periods = c.is_made_of(division.left(), Part::Clock) &&
                                    c[division.left()].token == TokenKind::Minus;
        if (!any(entry.sums, is_exact) && !counts_periods)
          out.at(entry, *sum,
                 fmt::format("{} is rounded down before it is multiplied", c.text(quotient)));
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "lost-precision",
    .defect = "7C",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "Integer division drops something that matters",
    .why =
        "Division rounds down. Multiplying afterwards scales the loss up, and a sum that is shared "
        "out or converted leaves a remainder that belongs to nobody.",
    .fix = "Multiply first, and give the remainder to someone or refuse it.",
    .bad = R"sol(
function fee(uint amount, uint rate) external pure returns (uint) { return amount / 100 * rate; })sol",
    .good = R"sol(
function fee(uint amount, uint rate) external pure returns (uint) { return amount * rate / 100; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::lost_precision
