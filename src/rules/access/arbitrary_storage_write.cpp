#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::arbitrary_storage_write {
namespace {

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* write : entry.writes) {
      const Term& slot = c[write->subject];
      if (slot.is(TermKind::Slot) && !slot.is_transient() &&
          c.is_argument(c.unconverted(slot.slot_number())) &&
          c.get<Authority>().opening({&entry, write}) &&
          !c.get<Authority>().is_vetted(entry, write->guards, slot.slot_number()))
        out.at(entry, *write,
               fmt::format("any caller picks {}, the slot that is written",
                           c.text(slot.slot_number())));
      if (!c[write->subject].is(TermKind::Length) || write->inst->op != Op::Store ||
          !c.get<Authority>().opening({&entry, write}))
        continue;
      Ranges ranges = c.ranges(entry, write->guards);
      const auto wraps = [&](const Effect* sum) {
        return sum->result == write->value && !ranges.is_safe(*sum);
      };
      const bool is_huge = c.subtracts(*write) ? any(entry.sums, wraps)
                                               : c.is_made_of(write->value, Part::Input) &&
                                                     ranges.of(write->value).most.bits() > 128;
      const auto is_indexed = [&](const Use& other) {
        return c.same_root(other.effect->subject, write->subject) &&
               any(c.keys(other.effect->subject),
                   [&](TermId key) { return c.is_made_of(key, Part::Input); }) &&
               c.get<Authority>().opening(other);
      };
      if (is_huge && any(c.writes_to(c[write->subject].base()), is_indexed))
        out.at(entry, *write,
               fmt::format("anyone can make {} huge, and then write any slot",
                           c.text(write->subject)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "arbitrary-storage-write",
    .defect = "6B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Anyone can make an array cover all of storage",
    .why =
        "Before 0.6 an array's length can be set or wrapped below zero. Its elements then reach "
        "every slot, the owner's too.",
    .fix = "Use `push` and `pop`, or a mapping.",
    .bad = R"sol(
pragma solidity 0.4.26;
contract List {
    uint[] items;
    function drop() public { items.length--; }
    function set(uint i, uint value) public { items[i] = value; }
})sol",
    .good = R"sol(
pragma solidity 0.4.26;
contract List {
    uint[] items;
    function drop() public { require(items.length > 0); items.length--; }
    function set(uint i, uint value) public { items[i] = value; }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::arbitrary_storage_write
