#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::unread_mark {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    // Whatever else it spends also limits it.
    const auto spends = [&](const Effect* write) {
      return c.subtracts(*write) || write->value == Terms::kFalse;
    };
    const auto gains = [&](const Effect* write) {
      return c.adds(*write) && !c[write->subject].is(TermKind::Length);
    };
    if (any(entry.writes, spends) || (entry.payments.empty() && !any(entry.writes, gains)))
      continue;
    for (const Effect* write : entry.writes) {
      if (write->value != Terms::kTrue || !c.type(write->subject).is(TypeKind::Bool) ||
          !any(c.keys(write->subject),
               [&](TermId key) { return c.get<Authority>().acts_for(entry, write->guards, key); }))
        continue;
      if (c.get<Authority>().is_paid(entry, write->guards) ||
          any(c.reads_of(write->subject),
              [](const Use& read) { return read.entry->is_transaction; }))
        continue;
      out.at_header(entry, *write,
                    fmt::format("{} sets {} and never checks it, so a caller can repeat the call",
                                out.code(entry.function), c.text(write->subject)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unread-mark",
    .defect = "6B",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A caller is marked as having had its turn, and the mark is never checked",
    .why = "The function records that the caller has voted or claimed, and lets it do so again.",
    .fix = "Require that the mark is not yet set.",
    .bad = R"sol(
mapping(address => bool) public voted;
uint public yes;
function vote() external { voted[msg.sender] = true; yes += 1; })sol",
    .good = R"sol(
mapping(address => bool) public voted;
uint public yes;
function vote() external { require(!voted[msg.sender]); voted[msg.sender] = true; yes += 1; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unread_mark
