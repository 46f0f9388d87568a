#include "analysis/protocol/unprotected_writes.h"

#include "rules/openings.h"

namespace solassay::rules::open_write {
namespace {

void check(Contract& c, Findings& out) {
  for (const UnprotectedWrites::Write& write : c.get<UnprotectedWrites>().writes()) {
    constexpr std::array kDeeds = {"change another account's", "credit themselves in", "set"};
    const Entry& entry = *write.use.entry;
    FindingBuilder& finding =
        out.at_header(entry, *write.use.effect,
                      fmt::format("anyone can call {} and {} {}", out.code(entry.function),
                                  kDeeds.at(static_cast<std::size_t>(write.kind)),
                                  c.text(write.use.effect->subject)));
    finding.lower_to(Severity::Medium, write.kind == UnprotectedWrites::Kind::Setting &&
                                           write.payout.entry == nullptr);
    if (write.payout.entry != nullptr)
      finding.note(write.payout.effect->inst->node, "it decides this payment");
    explain(write.opening, finding, out);
  }
}

}  // namespace

extern const Rule kRule{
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

}  // namespace solassay::rules::open_write
