#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::fixed_gas {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      const auto is_preset = [&](const Use& write) {
        return write.entry->is_creation && c.number(write.effect->value) != nullptr;
      };
      const bool is_fixed =
          c.number(call->gas) != nullptr ||
          (c.is_stored(call->gas) && all(c.writes_to(c[call->gas].place()), is_preset));
      const bool is_stipend = call->inst->external == ExternalKind::Send ||
                              call->inst->external == ExternalKind::Transfer;
      if (is_fixed)
        out.at(entry, *call,
               fmt::format("this call gets {} gas, whatever it needs", c.text(call->gas)))
            .lower_to(Severity::Info, is_stipend);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "fixed-gas",
    .defect = "9F",
    .severity = Severity::Low,
    .title = "A call is given a fixed amount of gas",
    .why =
        "Upgrades of the network change what operations cost, and the amount may then be too "
        "little for good.",
    .fix = "Forward all gas, or let the amount be set.",
    .bad = R"sol(
function ping(address to) external { (bool ok,) = to.call{gas: 30000}(""); require(ok); })sol",
    .good = R"sol(
function ping(address to) external { (bool ok,) = to.call(""); require(ok); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::fixed_gas
