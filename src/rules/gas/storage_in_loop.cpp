#include <set>

#include "analysis/protocol/loops.h"
#include "rules/findings.h"

namespace solassay::rules::storage_in_loop {
namespace {

// The first access in the loop whose place is the same on every pass, or is read twice in one.
const Effect* repeated_access(Contract& c, const Loop& loop) {
  const Entry& entry = *loop.entry;
  const auto is_steady = [&](TermId place) {
    return !c.has(place, Part::Pass) && !any(entry.writes, [&](const Effect* write) {
      return write->subject != place && loop.holds(*write) && c.mentions(place, write->subject);
    });
  };
  // A write under a condition may happen once, and `push` must write the length.
  const auto is_on_each_pass = [&](const Effect& effect) {
    return !any(c.conditions_before(entry, effect.guards), [&](TermId test) {
      return c.has(test, Part::Pass) && !among(loop.exits, test) &&
             !any(entry.checks, [&](const Guard* check) { return check->condition == test; });
    });
  };
  for (const Effect* write : entry.writes) {
    if (loop.holds(*write) && !c[write->subject].is(TermKind::Length) &&
        is_steady(write->subject) &&
        (c.adds(*write) || c.subtracts(*write) || is_on_each_pass(*write)))
      return write;
  }
  std::set<TermId> seen;
  for (const Effect* read : entry.reads) {
    const auto changes = [&](const Effect* write) {
      return write->subject == read->subject && loop.holds(*write);
    };
    if (loop.holds(*read) && !any(entry.writes, changes) &&
        (is_steady(read->subject) || !seen.insert(read->result).second))
      return read;
  }
  return nullptr;
}

void check(Contract& c, Findings& out) {
  for (const Loop& loop : c.get<Loops>().all) {
    if (const Effect* access = repeated_access(c, loop)) {
      out.at(*loop.entry, *access,
             fmt::format("{} is {} storage again and again in a loop", c.text(access->subject),
                         access->kind == EffectKind::Write ? "written to" : "read from"));
      continue;
    }
    for (const Effect* call : loop.entry->calls) {
      if (loop.holds(*call) && only_reads(c.ast, *call) && !c.has(call->result, Part::Pass))
        out.at(*loop.entry, *call, "each pass of the loop makes this same call");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "storage-in-loop",
    .defect = "5A",
    .severity = Severity::Gas,
    .title = "A loop reads or writes the same storage on every pass",
    .why = "Storage costs far more than a local variable, and the loop pays for it each time.",
    .fix = "Read the value once before the loop, and write it once after.",
    .bad = R"sol(
uint total;
function add(uint[] calldata all) external { for (uint i; i < all.length; i++) total += all[i]; })sol",
    .good = R"sol(
uint total;
function add(uint[] calldata all) external {
    uint sum = total;
    for (uint i; i < all.length; i++) sum += all[i];
    total = sum;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::storage_in_loop
