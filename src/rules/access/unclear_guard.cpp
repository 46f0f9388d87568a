#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::unclear_guard {
namespace {

void check_effect(Contract& c, const Entry& entry, const Effect& effect, Findings& out) {
  const auto [reach, guard] = c.facts().access().of(entry.index, effect.guards);
  if (reach != Reach::Unknown || !guard) return;
  out.at_header(
         entry, effect,
         fmt::format("it is not known who gets past the check in {}", out.code(entry.function)))
      .note(entry.trace->guards[guard].node, "checked here");
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    // Code that is missing has made the audit incomplete already.
    if (!entry.is_transaction || entry.has_unknown) continue;
    for (const Effect* end : entry.destructions) check_effect(c, entry, *end, out);
    for (const Effect* call : entry.calls) {
      if (delegates(*call->inst) && c.is_chosen(call->subject)) check_effect(c, entry, *call, out);
    }
    for (const Payment& payment : entry.payments) {
      if (!payment.from && c.is_chosen(payment.to)) check_effect(c, entry, *payment.call, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unclear-guard",
    .defect = "6B",
    .severity = Severity::Low,
    .confidence = Confidence::Low,
    .title = "A guard could not be worked out",
    .why =
        "The function pays out, delegates or destroys the contract behind a check on its caller "
        "that rests on assembly, or lies past the limit on work. No other rule clears or reports "
        "it.",
    .fix = "Read the check yourself, or write it as a plain comparison with the holder of a role.",
    .bad = R"sol(
function end() external {
    address keeper;
    assembly { extcodecopy(address(), 0, 0, 32) keeper := mload(0) }
    require(msg.sender == keeper);
    selfdestruct(payable(msg.sender));
})sol",
    .good = R"sol(
address immutable keeper = msg.sender;
function end() external {
    require(msg.sender == keeper);
    selfdestruct(payable(msg.sender));
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unclear_guard
