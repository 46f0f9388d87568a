#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::write_after_call {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (entry.is_creation || entry.writes.empty()) continue;
    for (const Effect* call : entry.calls) {
      if (entry.writes.back() < call || only_reads(c.ast, *call) ||
          call->inst->external == ExternalKind::Create)
        continue;
      c.facts().steps().take(entry.trace->effects.size() / 8);
      const auto after = effects_after(*entry.trace, entry.id_of(*call));
      const auto late = std::ranges::find_if(entry.writes, [&](const Effect* write) {
        // A lock must be released after the call.
        return write > call && after[entry.id_of(*write)] && !is_lock(c, entry, write->subject);
      });
      if (late == entry.writes.end()) continue;
      out.at(entry, *call, fmt::format("{} is written after this call", c.text((*late)->subject)))
          .note((*late)->inst->node, "written here");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "write-after-call",
    .defect = "8K",
    .severity = Severity::Low,
    .title = "State is written after an external call",
    .why =
        "Code that updates state after a call is safe only while the callee cannot come back, "
        "which rests on a lock, on gas prices or on trust.",
    .fix = "Check, then write, then call.",
    .bad = R"sol(
mapping(address => uint) credit;
function take() external {
    payable(msg.sender).transfer(credit[msg.sender]);
    credit[msg.sender] = 0;
})sol",
    .good = R"sol(
mapping(address => uint) credit;
function take() external {
    uint owed = credit[msg.sender];
    credit[msg.sender] = 0;
    payable(msg.sender).transfer(owed);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::write_after_call
