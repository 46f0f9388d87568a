#include <utility>

#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::repeatable_initialiser {
namespace {

// One value is an ordinary setting.
constexpr std::size_t kFewestTerms = 2;

void check_flag(Contract& c, const Entry& entry, const Effect& flag, Findings& out) {
  const auto is_other = [&](const Use& write) { return write.effect->inst != flag.inst; };
  const auto is_final = [&](const Effect* write) {
    return c.is_fixed(write->subject) && c.is_made_of(write->value, Part::Input | Part::Clock) &&
           !c.adds(*write) && !c.subtracts(*write);
  };
  const auto is_whole_struct = [&](const Effect* write) {
    return is_final(write) && c.type(write->subject).is(TypeKind::Struct);
  };
  const auto is_read_here = [&](const Use& read) { return read.entry == &entry; };
  const bool is_on_every_path = entry.trace->guards.last_after(flag.guards) == entry.trace->success;
  if (!is_on_every_path || any(c.writes_to(flag.subject), is_other) ||
      any(c.reads_of(flag.subject), is_read_here) ||
      (std::cmp_less(std::ranges::count_if(entry.writes, is_final), kFewestTerms) &&
       !any(entry.writes, is_whole_struct)) ||
      !c.facts().entries()[entry.index].locks.empty() || entry.has_unknown)
    return;
  out.at_header(entry, flag,
                fmt::format("{} sets {} and never checks it, so it can run again",
                            out.code(entry.function), c.text(flag.subject)));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* write : entry.writes) {
      if (entry.is_transaction && write->value == Terms::kTrue &&
          c[write->subject].is(TermKind::State) && c.type(write->subject).is(TypeKind::Bool))
        check_flag(c, entry, *write, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "repeatable-initialiser",
    .defect = "11I",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "Set-up marks itself as done, and never checks the mark",
    .why =
        "The function stores the contract's terms and raises a flag that nothing lowers, as code "
        "that should run once does. It does not test the flag, so the terms can be replaced after "
        "others have relied on them.",
    .fix = "Require that the flag is not yet set.",
    .bad = R"sol(
address admin = msg.sender;
bool ready;
uint price;
uint cap;
function setUp(uint firstPrice, uint firstCap) external {
    require(msg.sender == admin);
    (price, cap) = (firstPrice, firstCap);
    ready = true;
}
function buy() external payable { require(ready && msg.value == price); cap -= 1; })sol",
    .good = R"sol(
address admin = msg.sender;
bool ready;
uint price;
uint cap;
function setUp(uint firstPrice, uint firstCap) external {
    require(msg.sender == admin && !ready);
    (price, cap) = (firstPrice, firstCap);
    ready = true;
}
function buy() external payable { require(ready && msg.value == price); cap -= 1; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::repeatable_initialiser
