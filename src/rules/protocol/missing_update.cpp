#include <map>
#include <set>

#include "analysis/protocol/amounts.h"
#include "rules/findings.h"

namespace solassay::rules::missing_update {
namespace {

// One is a coincidence.
constexpr std::size_t kFewestSiblings = 2;

struct Change {
  Use write;
  TermId place;
  TermId amount;
  bool rises = false;
};

// To clear a record that was read takes its whole value from it.
std::vector<Change> changes_in(Contract& c, const Entry& entry) {
  std::vector<Change> found;
  for (const Effect* write : entry.writes) {
    const auto add = [&](TermId place, TermId amount) {
      if (amount && c.number(amount) == nullptr)
        found.push_back({{&entry, write}, place, amount, c.adds(*write)});
    };
    add(write->subject, change_of(c, *write));
    std::set<TermId> cleared;
    for (const Effect* read : write->value == Terms::kFalse ? std::span(entry.reads)
                                                            : std::span<const Effect* const>()) {
      if (read < write && c.type(read->subject).is(TypeKind::Integer) &&
          alias(c.terms(), read->subject, write->subject) == Alias::Must &&
          cleared.insert(read->subject).second)
        add(read->subject, read->result);
    }
  }
  return found;
}

struct Record {
  std::map<TermId, std::map<const ir::Inst*, Use>> totals;  // With the writes that keep each.
  std::vector<Change> alone;                                // Whose amount goes nowhere else.
};

void sort_change(Contract& c, const Change& change, std::span<const Change> others,
                 Record& record) {
  const TermId place = change.place;
  bool is_alone = true;
  for (const Change& other : others) {
    const TermId partner = other.place;
    if (partner == place || other.amount != change.amount) continue;
    is_alone =
        is_alone && other.rises == change.rises && c.keys(partner).size() >= c.keys(place).size();
    if (other.rises == change.rises && c.keys(partner).size() < c.keys(place).size())
      record.totals[c.terms().shape(partner)].emplace(change.write.effect->inst, change.write);
  }
  if (is_alone) record.alone.push_back(change);
}

void check_record(Contract& c, const Record& record, Findings& out) {
  for (const auto& [total, siblings] : record.totals) {
    const std::span<const Use> writes = c.writes_to(total);
    if (siblings.size() < kFewestSiblings) continue;
    for (const Change& change : record.alone) {
      const Entry& entry = *change.write.entry;
      // A count of all that ever came in only rises.
      const bool goes_that_way = any(writes, [&](const Use& write) {
        return change.rises ? c.adds(*write.effect) : c.subtracts(*write.effect);
      });
      const auto moves_it = [&](const Effect* other) {
        return other != change.write.effect && c.overlap(other->subject, change.place) &&
               c.adds(*other) != change.rises;
      };
      if (!goes_that_way || entry.has_unknown || any(entry.writes, moves_it) ||
          any(writes, [&](const Use& write) { return write.entry == &entry; }))
        continue;
      FindingBuilder& finding =
          out.at_header(entry, *change.write.effect,
                        fmt::format("{} changes {} and not {}", out.code(entry.function),
                                    c.text(change.place), c.text(writes.front().effect->subject)));
      std::set<NodeId> places;
      for (const auto& [inst, sibling] : siblings) places.insert(inst->node);
      for (const NodeId place : places) finding.note(place, "both change here");
    }
  }
}

void check(Contract& c, Findings& out) {
  std::map<TermId, Record> records;
  for (const Entry& entry : c.entries()) {
    const std::vector<Change> changes =
        entry.is_transaction ? changes_in(c, entry) : std::vector<Change>();
    c.facts().steps().take(changes.size() * changes.size() / 64);
    for (const Change& change : changes) {
      const TermId place = change.place;
      if (!c.is_fixed(place)) sort_change(c, change, changes, records[c.terms().shape(place)]);
    }
  }
  for (const auto& [shape, record] : records) check_record(c, record, out);
}

}  // namespace

extern const Rule kRule{
    .id = "missing-update",
    .defect = "11F",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A record changes without its total",
    .why =
        "Everywhere else the contract changes a record and a total by the same amount. This path "
        "changes only the record, so the total no longer is the sum.",
    .fix = "Change the total here too, or keep both in one function that all paths call.",
    .bad = R"sol(
uint total;
mapping(address => uint) stake;
function enter() external payable { stake[msg.sender] += msg.value; total += msg.value; }
function leave(uint amount) external {
    stake[msg.sender] -= amount;
    total -= amount;
    payable(msg.sender).transfer(amount);
}
function flee() external {
    uint amount = stake[msg.sender];
    stake[msg.sender] = 0;
    payable(msg.sender).transfer(amount);
})sol",
    .good = R"sol(
uint total;
mapping(address => uint) stake;
function enter() external payable { stake[msg.sender] += msg.value; total += msg.value; }
function leave(uint amount) external {
    stake[msg.sender] -= amount;
    total -= amount;
    payable(msg.sender).transfer(amount);
}
function flee() external {
    uint amount = stake[msg.sender];
    stake[msg.sender] = 0;
    total -= amount;
    payable(msg.sender).transfer(amount);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::missing_update
