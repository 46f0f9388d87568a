#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::swappable_code {
namespace {

bool swaps(Contract& c, const Use& write) {
  const Entry& entry = *write.entry;
  if (!entry.is_transaction || !c.is_made_of(write.effect->value, Part::Input | Part::Storage) ||
      c.has(write.effect->subject, Part::Sender) || c.get<Authority>().is_fresh(write))
    return false;
  const auto is_once = [&](const Lock& lock) { return !lock.is_released; };
  const auto is_pinned = [&](TermId atom) {
    return c[atom].token == TokenKind::EqualEqual &&
           (c[c[atom].left()].is(Builtin::CodeHash) || c[c[atom].right()].is(Builtin::CodeHash));
  };
  return !any(c.facts().entries()[entry.index].locks, is_once) &&
         !any(c.checks(entry, write.effect->guards),
              [&](TermId atom) { return c.has(atom, Part::Clock) || is_pinned(atom); });
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (entry.is_creation || c.get<Authority>().is_administrative(entry, {})) continue;
    for (const Effect* call : entry.calls) {
      const TermId target = call->subject;
      const Message::Kind kind = message_of(c.terms(), *call).kind;
      if (!c.is_stored(target) || (kind != Message::Kind::Other && kind != Message::Kind::Raw) ||
          c.get<Authority>().is_vouched_for(target))
        continue;
      // A caller that names the address it expects knows what will run.
      if (any(c.checks(entry, call->guards), [&](TermId atom) {
            return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Input) &&
                   (c[atom].left() == target || c[atom].right() == target);
          }))
        continue;
      const auto writes = c.writes_to(c[target].place());
      const auto swap =
          std::ranges::find_if(writes, [&](const Use& write) { return swaps(c, write); });
      if (swap == writes.end()) continue;
      out.at(entry, *call,
             fmt::format("{} can point {} at other code at any time",
                         out.code(swap->entry->function), c.text(target)))
          .note(swap->effect->inst->node, "changed here");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "swappable-code",
    .defect = "2E",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "Code that the contract relies on can be swapped at once",
    .why =
        "A user cannot know which code will run: the address can change between sending a "
        "transaction and its block.",
    .fix = "Make the address immutable, or let a change take effect only after a delay.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface Tariff { function fee() external view returns (uint); }
contract Shop {
    address admin = msg.sender;
    Tariff tariff;
    function swap(Tariff next) external { require(msg.sender == admin); tariff = next; }
    function buy() external payable { require(msg.value >= tariff.fee()); }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface Tariff { function fee() external view returns (uint); }
contract Shop {
    Tariff immutable tariff;
    constructor(Tariff fixed_) { tariff = fixed_; }
    function buy() external payable { require(msg.value >= tariff.fee()); }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::swappable_code
