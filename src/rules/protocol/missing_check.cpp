#include <map>
#include <set>
#include <utility>

#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::missing_check {
namespace {

// A check of one function alone may be that function's own business.
constexpr std::size_t kFewestUsers = 2;

using Movement = std::pair<TermId, bool>;  // The shape of a record, and whether it rises.

// A later check that reads the record again, and holds it against other state of the account.
const Guard* check_after(Contract& c, const Entry& entry, const Effect& write) {
  for (const Effect* read : entry.reads) {
    if (read < &write || !c.overlap(read->subject, write.subject)) continue;
    const auto is_other_record = [&](TermId place) {
      return !c.overlap(place, write.subject) && is_account_record(c, place) &&
             c.type(place).is(TypeKind::Integer);
    };
    for (const Guard* check : entry.checks) {
      if (c.ast.kind(check->node) != NodeKind::Assign && c.is_order(check->condition) &&
          c.mentions(check->condition, read->result) &&
          any(c.places_in(check->condition), is_other_record) &&

          !c.mentions(c[check->condition].left(), c[check->condition].right()) &&
          !c.mentions(c[check->condition].right(), c[check->condition].left()))
        return check;
    }
  }
  return nullptr;
}

// Checks that read the same records are taken to be one, wherever they are written.
std::set<TermId> records_in(Contract& c, TermId condition) {
  std::set<TermId> found;
  for (const TermId place : c.places_in(condition)) {
    if (is_account_record(c, place)) found.insert(c.terms().shape(place));
  }
  return found;
}

bool reads_any(Contract& c, const Entry& entry, const std::set<TermId>& records) {
  return any(entry.checks, [&](const Guard* check) {
    return c.has(check->condition, Part::Storage) &&
           any(records_in(c, check->condition), [&](TermId one) { return records.contains(one); });
  });
}

void check(Contract& c, Findings& out) {
  std::map<Movement, std::pair<const Entry*, const Guard*>> checked;
  std::vector<std::pair<Movement, Use>> unchecked;
  for (const Entry& entry : c.entries()) {
    for (const Effect* write :
         entry.is_transaction ? std::span(entry.writes) : std::span<const Effect* const>()) {
      if (!change_of(c, *write) || !c.has(write->subject, Part::Sender)) continue;
      const Movement movement(c.terms().shape(write->subject), c.adds(*write));
      if (const Guard* check = check_after(c, entry, *write)) {
        checked.try_emplace(movement, &entry, check);
      } else if (c.is_made_of(change_of(c, *write), Part::Input)) {
        unchecked.emplace_back(movement, Use{&entry, write});
      }
    }
  }
  for (const auto& [movement, write] : unchecked) {
    const auto found = checked.find(movement);
    if (found == checked.end()) continue;
    const auto [sibling, check] = found->second;
    std::set<TermId> others = records_in(c, check->condition);
    others.erase(movement.first);
    const auto users = std::ranges::count_if(c.entries(), [&](const Entry& entry) {
      return entry.is_transaction && reads_any(c, entry, others);
    });
    const auto is_offset = [&, &moved = write](const Effect* other) {
      return other != moved.effect && c.has(other->subject, Part::Sender) && change_of(c, *other) &&
             c.subtracts(*other) && !c.overlap(other->subject, moved.effect->subject);
    };
    if (std::cmp_less(users, kFewestUsers) || reads_any(c, *write.entry, others) ||
        write.entry->has_unknown || any(write.entry->writes, is_offset) ||
        !c.get<Authority>().opening(write))
      continue;
    out.at_header(
           *write.entry, *write.effect,
           fmt::format("{} {} {} without the check that {} makes afterwards",
                       out.code(write.entry->function), movement.second ? "raises" : "lowers",
                       c.text(write.effect->subject), out.code(sibling->function)))
        .note(check->node, "the check");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "missing-check",
    .defect = "11F",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "One way to an effect skips the check that the others make",
    .why =
        "Other functions that move this record the same way go on to check the account as a whole, "
        "as for its solvency. This one does not, so a caller can leave its account in a state that "
        "the others refuse.",
    .fix = "Make the same check here.",
    .bad = R"sol(
mapping(address => uint) collateral;
mapping(address => uint) debt;
function requireHealthy() private view { require(debt[msg.sender] * 2 <= collateral[msg.sender]); }
function borrow(uint amount) external { debt[msg.sender] += amount; requireHealthy(); }
function withdraw(uint amount) external { collateral[msg.sender] -= amount; requireHealthy(); }
function donate(uint amount) external { collateral[msg.sender] -= amount; })sol",
    .good = R"sol(
mapping(address => uint) collateral;
mapping(address => uint) debt;
function requireHealthy() private view { require(debt[msg.sender] * 2 <= collateral[msg.sender]); }
function borrow(uint amount) external { debt[msg.sender] += amount; requireHealthy(); }
function withdraw(uint amount) external { collateral[msg.sender] -= amount; requireHealthy(); }
function donate(uint amount) external { collateral[msg.sender] -= amount; requireHealthy(); })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::missing_check
