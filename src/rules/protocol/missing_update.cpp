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

// Tokens that a caller pays in, and that another contract is told to credit.
struct Inflow {
  const Entry* entry = nullptr;
  const Payment* payment = nullptr;
  TermId ledger;
  const Effect* total = nullptr;  // The write that counts them here, if there is one.
};

void add_inflow(Contract& c, const Entry& entry, const Payment& payment,
                std::vector<Inflow>& found) {
  if (!c.is_caller(payment.from) || !c[payment.to].is(Builtin::This) ||
      !c.is_argument(payment.amount))
    return;
  const auto credit = std::ranges::find_if(entry.calls, [&](const Effect* call) {
    const Message message = message_of(c.terms(), *call);
    return message.kind == Message::Kind::Other && message.standard == nullptr &&
           !only_reads(c.ast, *call) && c.is_stored(call->subject) &&
           among(message.arguments, payment.amount);
  });
  const auto is_token = [&](TermId key) {
    return c.unconverted(key) == c.unconverted(payment.token);
  };
  const auto total = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    return c.adds(*write) && change_of(c, *write) == payment.amount &&
           all(c.keys(write->subject), is_token);
  });
  const auto books_it = [&](const Effect* write) {
    return c.mentions(write->value, payment.amount);
  };
  if (credit != entry.calls.end() && (total != entry.writes.end() || !any(entry.writes, books_it)))
    found.push_back({&entry, &payment, c[(*credit)->subject].place(),
                     total == entry.writes.end() ? nullptr : *total});
}

void check_inflows(Contract& c, Findings& out) {
  std::vector<Inflow> inflows;
  for (const Entry& entry : c.entries()) {
    for (const Payment& payment : entry.payments) add_inflow(c, entry, payment, inflows);
  }
  for (const Inflow& inflow : inflows) {
    const auto sibling = std::ranges::find_if(inflows, [&](const Inflow& other) {
      return other.total != nullptr && other.ledger == inflow.ledger &&
             any(c.writes_to(other.total->subject),
                 [&](const Use& write) { return c.subtracts(*write.effect); });
    });
    if (inflow.total != nullptr || inflow.entry->has_unknown || sibling == inflows.end()) continue;
    out.at_header(*inflow.entry, *inflow.payment->call,
                  fmt::format("{} takes in {} and does not raise {}, as {} does",
                              out.code(inflow.entry->function), c.text(inflow.payment->amount),
                              c.text(sibling->total->subject), out.code(sibling->entry->function)))
        .note(sibling->total->inst->node, "raised here");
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
  check_inflows(c, out);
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
