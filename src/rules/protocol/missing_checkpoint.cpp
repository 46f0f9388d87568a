#include <array>
#include <map>
#include <set>

#include "analysis/protocol/accruals.h"
#include "analysis/protocol/amounts.h"
#include "analysis/protocol/authority.h"
#include "rules/findings.h"

namespace solassay::rules::missing_checkpoint {
namespace {

using Accrual = Accruals::Accrual;

// So many functions that settle first, for each that does not, show a habit.
constexpr std::size_t kSettledForEachOther = 3;

// A checkpoint for each account must be that of the account whose record changes.
bool settles(Contract& c, const Use& write, const Accrual& accrual) {
  const Entry& entry = *write.entry;
  const auto may_settle = [&](const Effect* call) {
    return delegates(*call->inst) || c[call->subject].is(Builtin::This);
  };
  const TermList keys = c.keys(write.effect->subject);
  const auto is_its_own = [&](const Use& use) {
    const auto is_among_keys = [&](TermId key) {
      return !c.is_address(key) || among(keys, key) || c[key].is(TermKind::Choice) ||
             !c.is_chosen(key);
    };
    return use.entry == &entry && (!is_account_record(c, write.effect->subject) ||
                                   all(c.keys(use.effect->subject), is_among_keys) ||
                                   keys.size() != c.keys(use.effect->subject).size());
  };
  const auto resets = [&](const Use& use) {
    return is_its_own(use) && !c.get<Authority>().is_fresh(use);
  };
  return entry.has_unknown || any(entry.calls, may_settle) ||
         any(c.reads_of(accrual.checkpoint->subject), is_its_own) ||
         any(c.writes_to(accrual.checkpoint->subject), resets);
}

void check_factor(Contract& c, const Accrual& accrual, TermId factor, Findings& out) {
  auto& authority = c.get<Authority>();
  // Nobody can settle every account at once.
  if (is_account_record(c, accrual.checkpoint->subject) &&
      c.keys(factor).size() < c.keys(accrual.checkpoint->subject).size())
    return;
  const std::span<const Use> writes = c.writes_to(factor);
  const auto sibling = std::ranges::find_if(writes, [&](const Use& write) {
    return write.entry->is_transaction && write.effect->inst != accrual.gain->inst &&
           settles(c, write, accrual);
  });
  for (const Use& write : writes) {
    const Entry& entry = *write.entry;
    const auto moves_it_back = [&](const Effect* other) {
      return c.is_fixed(accrual.checkpoint->subject) && c.overlap(other->subject, factor) &&
             c.adds(*other) != c.adds(*write.effect);
    };
    if (!entry.is_transaction ||
        c.terms().shape(write.effect->subject) != c.terms().shape(factor) || is_initial(c, write) ||
        keeps_value(c.terms(), *write.effect) || settles(c, write, accrual) ||
        authority.is_fresh(write) || any(entry.writes, moves_it_back))
      continue;
    FindingBuilder& finding = out.at_header(
        entry, *write.effect,
        fmt::format("{} changes {}, and does not first settle {} since {}",
                    out.code(entry.function), c.text(write.effect->subject),
                    c.text(accrual.gain->subject), c.text(accrual.checkpoint->subject)));
    finding.note(accrual.gain->inst->node, "it counts here for all the time since")
        .caused_by(entry.function)
        .lower_to(Severity::Low, sibling == writes.end() &&
                                     !authority.is_administrative(entry, write.effect->guards));
    if (sibling != writes.end()) finding.note(sibling->entry->function, "this settles first");
  }
}

// Where the rate comes from another contract, the totals that all other functions settle before
// they change tell what it rests on.
std::set<TermId> settled_totals(Contract& c, const Accrual& accrual) {
  std::map<TermId, std::array<std::set<const Entry*>, 2>> writers;
  for (const Entry& entry : c.entries()) {
    for (const Effect* write :
         entry.is_transaction ? std::span(entry.writes) : std::span<const Effect* const>()) {
      if (change_of(c, *write) && !c.has(write->subject, Part::Sender) &&
          !c.overlap(write->subject, accrual.gain->subject))
        writers[c.terms().shape(write->subject)]
            .at(settles(c, {&entry, write}, accrual) ? 1 : 0)
            .insert(&entry);
    }
  }
  std::set<TermId> found;
  for (const auto& [shape, entries] : writers) {
    if (!entries[0].empty() && entries[1].size() >= kSettledForEachOther * entries[0].size())
      found.insert(shape);
  }
  return found;
}

// An index that grows with time is brought up to date by nearly all the functions that book by it.
void check_readers(Contract& c, const Accrual& accrual, Findings& out) {
  const TermId index = accrual.gain->subject;
  std::array<std::map<std::size_t, Use>, 2> readers;
  for (const Use& read : c.reads_of(index)) {
    const auto books_by_it = [&](const Effect* write) {
      return !c.overlap(write->subject, index) && change_of(c, *write) &&
             c.mentions(write->value, read.effect->result);
    };
    auto& side = readers.at(settles(c, read, accrual) ? 1 : 0);
    if (read.entry->is_transaction && !side.contains(read.entry->index) &&
        any(read.entry->writes, books_by_it))
      side.emplace(read.entry->index, read);
  }
  if (readers[1].size() < kSettledForEachOther * readers[0].size()) return;
  for (const auto& [number, read] : readers[0]) {
    out.at_header(*read.entry, *read.effect,
                  fmt::format("{} books by {}, and does not first bring it up to date",
                              out.code(read.entry->function), c.text(read.effect->subject)))
        .note(readers[1].begin()->second.entry->function, "this settles first")
        .caused_by(read.entry->function);
  }
}

// `if (supply == 0) return;` before the checkpoint, so that the first stake earns for the idle
// time.
void check_idle_time(Contract& c, const Accrual& accrual, Findings& out) {
  const Entry& entry = *accrual.entry;
  const TermList always = c.conditions(entry, {});
  for (const TermId test : c.conditions_before(entry, accrual.checkpoint->guards)) {
    const TermId stake = c[test].left() == Terms::kFalse ? c[test].right() : c[test].left();
    const bool is_not_zero =
        among(c[test].parts(), Terms::kFalse) &&
        (c[test].token == TokenKind::BangEqual || c[test].token == TokenKind::Less);
    if (!is_not_zero || !among(accrual.factors, c[stake].place()) || among(always, test)) continue;
    const auto covers_it = [&](const Effect* other) {
      const TermList before = c.conditions_before(entry, other->guards);
      const auto is_first_use = [&](TermId one) {
        return c[one].token == TokenKind::EqualEqual && c[c[one].left()].place() == other->subject;
      };
      return other->subject == accrual.checkpoint->subject && !among(before, test) &&
             !any(before, is_first_use) && !keeps_value(c.terms(), *other);
    };
    const auto can_start = [&](const Use& write) { return c.adds(*write.effect); };
    if (!any(entry.writes, covers_it) && any(c.writes_to(c[stake].place()), can_start))
      out.at(entry, *accrual.checkpoint,
             fmt::format("{} stays old while {} is zero, so that time is counted later",
                         c.text(accrual.checkpoint->subject), c.text(stake)))
          .note(accrual.span->inst->node, "counted here");
  }
}

// The first update counts from 1970.
void check_start(Contract& c, const Accrual& accrual, Findings& out) {
  const Entry& entry = *accrual.entry;
  const TermId place = accrual.checkpoint->subject;
  const auto is_set_at_first = [&](TermId one) {
    return c.is_immutable(one) || any(c.writes_to(one), [&](const Use& write) {
             return is_initial(c, write) && write.effect->value != Terms::kFalse;
           });
  };
  const TermList before_checkpoint = c.conditions_before(entry, accrual.checkpoint->guards);
  const auto is_gated = [&](TermId test) {
    return c.needs_a_record(test) && !c.is_made_of(test, Part::Hash) &&
           !c.mentions(test, accrual.span->result) && !c.mentions(test, accrual.gain->value) &&
           (!c.is_order(test) || !among(before_checkpoint, test));
  };
  if (c.is_whole() && c.is_fixed(place) && !is_set_at_first(place) &&
      all(accrual.factors, is_set_at_first) &&
      !any(c.conditions_before(entry, accrual.gain->guards), is_gated) &&
      c.get<Authority>().opening(entry, accrual.gain->guards))
    out.at(entry, *accrual.span,
           fmt::format("{} starts at zero, so the first call of {} counts all the time since 1970",
                       c.text(place), out.code(entry.function)))
        .note(accrual.gain->inst->node, "added here");
}

void check(Contract& c, Findings& out) {
  for (const Accrual& accrual : c.get<Accruals>().all) {
    if (accrual.gain == nullptr) continue;
    for (const TermId factor : accrual.factors) check_factor(c, accrual, factor, out);
    if (!accrual.is_by_clock) continue;
    if (c.is_made_of(accrual.gain->value, Part::Result) &&
        c.is_fixed(accrual.checkpoint->subject) && accrual.factors.empty()) {
      for (const TermId total : settled_totals(c, accrual)) check_factor(c, accrual, total, out);
    }
    if (c.is_fixed(accrual.checkpoint->subject)) check_readers(c, accrual, out);
    check_idle_time(c, accrual, out);
    check_start(c, accrual, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "missing-checkpoint",
    .defect = "11F",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "What has accrued is not settled first",
    .why =
        "An amount grows by a rate for each second since a checkpoint. If the rate, or a stake "
        "that it is shared by, changes while the checkpoint stays, the new value counts for the "
        "past too.",
    .fix = "Run the update before each change, and move the checkpoint on every path of it.",
    .bad = R"sol(
address admin = msg.sender;
uint last = block.timestamp;
uint rate;
uint owed;
function accrue() public { owed += rate * (block.timestamp - last); last = block.timestamp; }
function setRate(uint next) external { require(msg.sender == admin); rate = next; })sol",
    .good = R"sol(
address admin = msg.sender;
uint last = block.timestamp;
uint rate;
uint owed;
function accrue() public { owed += rate * (block.timestamp - last); last = block.timestamp; }
function setRate(uint next) external { require(msg.sender == admin); accrue(); rate = next; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::missing_checkpoint
