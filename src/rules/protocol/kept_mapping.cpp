#include "analysis/protocol/authority.h"
#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::kept_mapping {
namespace {

// Whether the place lies in a mapping within the record.
bool is_in_mapping(const Contract& c, TermId place, TermId record) {
  bool has_mapping = false;
  for (; place && c.terms().shape(place) != c.terms().shape(record); place = c[place].base())
    has_mapping = has_mapping || c.type(c[place].base()).is(TypeKind::Mapping);
  return place && has_mapping;
}

void check_deletion(Contract& c, const Entry& entry, const Effect& deletion, Findings& out) {
  const std::span<const Use> reads = c.reads_of(deletion.subject);
  const auto read = std::ranges::find_if(reads, [&](const Use& one) {
    return is_in_mapping(c, one.effect->subject, deletion.subject);
  });
  const auto clears = [&](const Effect* write) {
    return write->value == Terms::kFalse && is_in_mapping(c, write->subject, deletion.subject);
  };
  if (read == reads.end() || any(entry.writes, clears)) return;
  // A record comes back if it has no key, or if a caller can open one under a key of its choice.
  const auto reopens = [&](const Use& write) {
    const TermList keys = c.keys(write.effect->subject);
    return write.effect->value != Terms::kFalse && c.get<Authority>().is_fresh(write) &&
           !is_in_mapping(c, write.effect->subject, deletion.subject) &&
           all(keys, [&](TermId key) { return c.is_argument(key); });
  };
  out.at(entry, deletion, fmt::format("this leaves {} as it was", c.text(read->effect->subject)))
      .note(read->effect->inst->node, "read here")
      .lower_to(Severity::Low,
                !c.is_fixed(deletion.subject) && !any(c.writes_to(deletion.subject), reopens));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* write : entry.writes) {
      if (write->inst->op == Op::Delete && (c.type(write->subject).is(TypeKind::Struct) ||
                                            c.type(write->subject).is(TypeKind::Array)))
        check_deletion(c, entry, *write, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "kept-mapping",
    .defect = "11F",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "`delete` leaves a mapping as it was",
    .why =
        "`delete` clears every field of a struct but its mappings. When the record is used again, "
        "their old entries still count.",
    .fix = "Give each new record a new key, or clear the entries one by one.",
    .bad = R"sol(
struct Poll { uint votes; mapping(address => bool) voted; }
mapping(uint => Poll) polls;
function reset(uint id) external { delete polls[id]; }
function vote(uint id) external {
    require(!polls[id].voted[msg.sender]);
    polls[id].voted[msg.sender] = true;
    polls[id].votes += 1;
})sol",
    .good = R"sol(
struct Poll { uint votes; mapping(address => bool) voted; }
mapping(uint => Poll) polls;
uint count;
function open() external returns (uint) { return ++count; }
function vote(uint id) external {
    require(!polls[id].voted[msg.sender]);
    polls[id].voted[msg.sender] = true;
    polls[id].votes += 1;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::kept_mapping
