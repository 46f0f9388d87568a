#include "detectors/exposure.h"

namespace solassay::detectors {
namespace {

void check(Contract& c, Alerts& out) {
  for (const Exposure::Write& write : c.get<Exposure>().writes()) {
    constexpr std::array kDeeds = {"change another account's", "credit themselves in", "set"};
    const Entry& entry = *write.use.entry;
    Alert& alert =
        out.at_header(entry, *write.use.effect,
                      fmt::format("anyone can call {} and {} {}", out.code(entry.function),
                                  kDeeds.at(static_cast<std::size_t>(write.kind)),
                                  c.text(write.use.effect->subject)));
    alert.lower_to(Severity::Medium,
                   write.kind == Exposure::Kind::Setting && write.payout.entry == nullptr);
    if (write.payout.entry != nullptr)
      alert.note(write.payout.effect->inst->node, "it decides this payment");
    Authority::explain(write.opening, alert, out);
  }
}

}  // namespace

extern const Rule kOpenWrite{
    .id = "open-write",
    .defect = "6B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Anyone can write what is not theirs",
    .why =
        "The function changes another account's balance, makes a credit out of nothing or changes "
        "a setting of the whole contract, and never asks who is calling.",
    .fix = "Check the caller's role or allowance, or make the function internal.",
    .bad = R"sol(
mapping(address => uint) held;
function move(address from, address to, uint n) external { held[from] -= n; held[to] += n; })sol",
    .good = R"sol(
mapping(address => uint) held;
function move(address to, uint n) external { held[msg.sender] -= n; held[to] += n; })sol",
    .on_contract = check,
};

}  // namespace solassay::detectors
