#include "analysis/protocol/accruals.h"
#include "rules/findings.h"

namespace solassay::rules::dropped_period {
namespace {

// The loss of less than a minute is not worth a call.
constexpr int kShortestPeriod = 60;

void check(Contract& c, Findings& out) {
  for (const Accruals::Accrual& accrual : c.get<Accruals>().all) {
    const Entry& entry = *accrual.entry;
    if (!c[c.unconverted(accrual.checkpoint->value)].is(Builtin::Timestamp)) continue;
    for (const Effect* periods : entry.sums) {
      const Number* length = c.number(periods->value);
      if (periods->inst->token != TokenKind::Slash ||
          c.unconverted(periods->subject) != accrual.span->result ||
          (length != nullptr && *length < Number(kShortestPeriod)))
        continue;
      const auto takes_rest = [&](const Effect* sum) {
        return sum->inst->token == TokenKind::Percent && sum->subject == periods->subject;
      };
      if (any(entry.sums, takes_rest)) continue;
      const auto counts_passes = [&](TermId test) {
        return c.has(test, Part::Pass) && c.mentions(test, periods->result);
      };
      if (c.find_decision(entry, counts_passes) ||
          any(entry.writes,
              [&](const Effect* write) { return c.mentions(write->value, periods->result); }) ||
          any(entry.payments,
              [&](const Payment& payment) { return c.mentions(payment.amount, periods->result); }))
        out.at_caller(entry, *periods,
                      fmt::format("whole periods are counted, and {} is then set to now",
                                  c.text(accrual.checkpoint->subject)))
            .note(accrual.checkpoint->inst->node, "the rest of the period is lost here");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "dropped-period",
    .defect = "11E",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A part of a period is lost at each update",
    .why =
        "Whole periods are counted, and the checkpoint is then set to now. The rest of the period "
        "is never counted, and whoever calls at the right moments makes it almost a whole one.",
    .fix = "Move the checkpoint on by the whole periods that were counted.",
    .bad = R"sol(
uint last = block.timestamp;
uint owed;
function accrue() external {
    uint periods = (block.timestamp - last) / 1 days;
    owed += periods * 5;
    last = block.timestamp;
})sol",
    .good = R"sol(
uint last = block.timestamp;
uint owed;
function accrue() external {
    uint periods = (block.timestamp - last) / 1 days;
    owed += periods * 5;
    last += periods * 1 days;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::dropped_period
