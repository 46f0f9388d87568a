#include "analysis/protocol/authority.h"
#include "analysis/protocol/loops.h"
#include "rules/findings.h"

namespace solassay::rules::unbounded_loop {
namespace {

struct Growth {
  Use write;
  bool is_open = false;
};

// Whether a call that makes the first write and succeeds also makes the other. Loops end.
bool goes_with(Contract& c, const Use& first, const Effect& other) {
  if (&other < first.effect) return c.always_follows(*first.entry, *first.effect, {&other});
  const Guards& guards = first.entry->trace->guards;
  const GuardId fork = guards.shared(other.guards, first.effect->guards);
  for (GuardId at = other.guards; at != fork; at = guards[at].previous) {
    if (guards[at].frame && !guards[at].is_required && !c.has(guards[at].condition, Part::Pass))
      return false;
  }
  return true;
}

// Whether all that the entry point puts on the list is the answer of a trusted contract, or the
// entry point also empties the list, which then holds one caller's batch.
bool cannot_fill_it(Contract& c, const Use& growth) {
  const TermId list = c[growth.effect->subject].base();

  TermList added;
  for (const Effect* write :
       list ? std::span(growth.entry->writes) : std::span<const Effect* const>()) {
    if (write->subject == list && !c.has(write->value, Part::Storage) &&
        goes_with(c, growth, *write))
      return true;
    if (write->subject != growth.effect->subject && write->subject != list &&
        c.mentions(write->subject, list))
      added.push_back(write->value);
  }
  return any(added, [&](TermId value) { return c.is_made_of(value, Part::Result); }) &&
         growth.effect->in_loop && !any(added, [&](TermId value) {
           return c.is_chosen(value) || c.is_made_of(value, Part::Clock);
         });
}

// A write that raises the count by one with no cap, by preference one that anyone can reach.
std::optional<Growth> growth_of(Contract& c, TermId count, const Entry& user) {
  std::optional<Growth> found;
  for (const Use& write : c.writes_to(count)) {
    const Effect& effect = *write.effect;
    if (!write.entry->is_transaction || !c.adds(effect) ||
        alias(c.terms(), effect.subject, count) == Alias::No ||
        c[c.unconverted(effect.value)].right() != Terms::kTrue)
      continue;
    if (write.entry == &user && !c[count].is(TermKind::Length) && effect.in_loop) continue;
    const auto caps = [&](TermId test) {
      const auto is_it = [&](TermId side) {
        return any(c.places_in(side), [&](TermId place) { return c.overlap(place, count); });
      };
      return (c.is_order(test) && !c.has(test, Part::Pass) && is_it(c[test].left()) &&
              !is_it(c[test].right())) ||
             (c[test].token == TokenKind::BangEqual && c[test].right() != Terms::kFalse &&
              is_it(test) && !c.has(test, Part::Pass));
    };
    const auto is_raising = [&](const Effect* other) {
      return other->subject == effect.subject && !c.adds(*other);
    };
    // An entry point that also empties the list, once it is full, caps it too.
    if (any(c.conditions(*write.entry, effect.guards), caps) ||
        (write.entry == &user && any(user.writes, is_raising) &&
         any(c.checks(user, effect.guards),
             [&](TermId atom) { return c.mentions(atom, count) && !c.has(atom, Part::Pass); })))
      continue;
    // A list under a key that is the caller, or that only the caller may name, is its own.
    const auto ties_key_to_caller = [&](TermId atom) {
      return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Sender) &&
             c.mentions_any(atom, c.keys(effect.subject));
    };
    const bool is_open =
        !c.get<Authority>().is_administrative(*write.entry, effect.guards) &&
        c.facts().access().of(write.entry->index, effect.guards).reach != Reach::Once &&
        !c.has(effect.subject, Part::Sender) && !any(c.checks(write), ties_key_to_caller) &&
        !cannot_fill_it(c, write);
    if (!found || is_open) found = Growth{write, is_open};
  }
  return found;
}

bool is_batched(Contract& c, TermId exit) {
  if (!c.is_order(exit) && !c[exit].is(TermKind::And)) return false;
  return c.has(exit, Part::Gas) || any(c.atoms(exit), [&](TermId test) {
           const TermList parts = c.values_in(test);
           const auto is_element = [&](TermId part) {
             return c.is_stored(part) && c.has(part, Part::Pass);
           };
           return c.is_order(test) && !any(parts, is_element) &&
                  (!c.has(test, Part::Storage) || c.is_made_of(c[test].right(), Part::Input) ||
                   c[c[test].right()].is(TermKind::Choice) ||
                   (c[c[test].right()].token == TokenKind::Plus &&
                    c[c[test].right()].right() != Terms::kTrue));
         });
}

// The storage that says how far the loop goes: its bound or, if it counts down, its start.
TermList counts_of(Contract& c, const Loop& loop) {
  if (loop.exits.empty()) return {};
  const Term& test = c[loop.exits.front()];
  return c.places_in(c.is_order(loop.exits.front()) ? test.right() : loop.exits.front());
}

void report(Contract& c, const Growth& growth, FindingBuilder& finding, const Findings& out) {
  finding.append(fmt::format(", which {} can grow without bound",
                             growth.is_open
                                 ? "any caller of " + out.code(growth.write.entry->function)
                                 : out.code(growth.write.entry->function)));
  finding
      .note(growth.write.effect->inst->node, c.text(growth.write.effect->subject) + " grows here")
      .caused_by(growth.write.effect->inst->node)
      .lower_to(Severity::Low, !growth.is_open);
}

// A loop that catches up with the clock, from a mark that nothing ever sets to the present.
void check_start(Contract& c, const Loop& loop, Findings& out) {
  if (!c.is_whole() || loop.exits.empty() || !c.is_order(loop.exits.front())) return;
  const TermId exit = loop.exits.front();
  const TermList marks = c.places_in(exit);
  const auto only_steps = [&](const Use& write) {
    return c.adds(*write.effect) && write.effect->in_loop;
  };
  if (!c.is_made_of(c[exit].right(), Part::Clock) || marks.empty() ||
      c.is_made_of(exit, Part::Input | Part::Result) ||
      !all(marks, [&](TermId mark) { return mark == marks.front(); }) ||
      !c.is_fixed(marks.front()) || c.writes_to(marks.front()).empty() ||
      !all(c.writes_to(marks.front()), only_steps))
    return;
  out.at(*loop.entry, loop.frame, loop.node,
         fmt::format("{} starts at zero, so this loop first runs for all the time since 1970",
                     c.text(marks.front())));
}

void check(Contract& c, Findings& out) {
  for (const Loop& loop : c.get<Loops>().all) {
    const Entry& entry = *loop.entry;
    if (!entry.is_transaction || c.facts().access().of(entry.index, {}).reach == Reach::Once ||
        any(loop.exits, [&](TermId exit) { return is_batched(c, exit); }))
      continue;
    check_start(c, loop, out);
    for (const TermId count : counts_of(c, loop)) {
      const std::optional<Growth> growth = growth_of(c, count, entry);
      // A search that halves its range stays short.
      const bool halves = any(entry.sums, [&](const Effect* sum) {
        return loop.holds(*sum) && sum->inst->token == TokenKind::Slash &&
               c.mentions(loop.exits.front(), sum->result);
      });
      if (growth && !halves)
        report(c, *growth,
               out.at(entry, loop.frame, loop.node, "this loop runs up to " + c.text(count)), out);
    }
  }
  for (const Entry& entry : c.entries()) {
    for (const Effect* write : entry.writes) {
      const TermId place = write->subject;
      const bool clears = c[place].is(TermKind::Length)
                              ? write->value == Terms::kFalse
                              : c.type(place).is(TypeKind::Array) && !c.type(place).number;
      if (!entry.is_transaction || !clears || is_initial(c, {&entry, write})) continue;
      if (const auto growth = growth_of(c, place, entry))
        report(
            c, *growth,
            out.at(entry, *write, "this clears every element of " + c.text(c.terms().root(place))),
            out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unbounded-loop",
    .defect = "4C",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A loop runs over storage that can grow without bound",
    .why =
        "Each entry costs gas. Once there are enough, the function no longer fits in a block and "
        "can never run again.",
    .fix =
        "Work in batches from a stored position, cap the size, or let each account settle for "
        "itself.",
    .bad = R"sol(
address[] members;
mapping(address => uint) points;
function join() external { members.push(msg.sender); }
function reset() external { for (uint i; i < members.length; i++) points[members[i]] = 0; })sol",
    .good = R"sol(
address[] members;
mapping(address => uint) points;
function join() external { require(members.length < 50); members.push(msg.sender); }
function reset() external { for (uint i; i < members.length; i++) points[members[i]] = 0; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unbounded_loop
