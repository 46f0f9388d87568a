#include "analysis/protocol/conditions.h"

#include <algorithm>
#include <utility>

namespace solassay::analysis {

TermList operands_of(const Terms& terms, TermId id, TermKind kind) {
  if (!terms[id].is(kind)) return {id};
  TermList found;
  // Terms share their parts, so a tree of them can be far larger than its terms are many.
  FlatSet<TermId> seen;
  for (TermList work{id}; !work.empty();) {
    const TermId next = work.back();
    work.pop_back();
    if (!seen.insert(next).second) continue;
    if (terms[next].is(kind)) {
      work.push_back(terms[next].right());
      work.push_back(terms[next].left());
    } else {
      found.push_back(next);
    }
  }
  return found;
}

std::span<const TermId> Conditions::operands(const TermId& id, TermKind kind) {
  if (!terms_[id].is(kind)) return {&id, 1};
  const auto [found, is_new] = operands_.try_emplace(id);
  if (is_new) found->second = operands_of(terms_, id, kind);
  return found->second;
}

void Conditions::assume(const TermList& conditions) {
  marks_.resize(terms_.size());
  ++searches_;
  for (const TermId condition : conditions) marks_[condition.index].holds_in = searches_;
}

// What a loop's pass knows of its counter is no longer so after the loop, and rules nothing out.
bool Conditions::is_ruled_out(TermId condition) {
  return std::ranges::any_of(operands(condition, TermKind::And), [&](TermId part) {
    return holds(terms_.known_negation(part)) && !dependencies_.has(part, Part::Pass);
  });
}

TermList Conditions::sides_of(TermId condition) {
  const std::span<const TermId> all = operands(condition, TermKind::Or);
  steps_.take(all.size() / 8);
  TermList sides;
  std::ranges::remove_copy_if(all, std::back_inserter(sides),
                              [&](TermId side) { return is_ruled_out(side); });
  return sides;
}

void Conditions::add(TermId condition, Known& known) {
  for (const TermId part : operands(condition, TermKind::And)) {
    if (holds(terms_.known_negation(part)) || holds(part)) continue;
    marks_[part.index].holds_in = searches_;
    known.holds.push_back(part);
    const TermList sides = terms_[part].is(TermKind::Or) ? sides_of(part) : TermList();
    if (sides.size() == 1) {
      add(sides.front(), known);
    } else {
      known.certain.push_back(part);
    }
  }
}

Conditions::Known& Conditions::known_at(const Entry& entry, GuardId at) {
  const Guards& guards = entry.trace->guards;
  // All the points that no branch separates know the same.
  const auto [found, is_new] = known_.try_emplace({entry.index, guards.last_after(at)});
  Known& known = found->second;
  if (!is_new) return known;
  GuardList before;
  for (GuardId id = guards.last_after(at); id; id = guards[id].previous) before.push_back(id);
  GuardList after;
  const GuardId fork = guards.shared(guards.last_after(at), entry.trace->success);
  for (GuardId id = entry.trace->success; id != fork; id = guards[id].previous) after.push_back(id);
  steps_.take((before.size() + after.size()) / 8);
  assume({});
  for (const GuardList* chain : {&before, &after}) {
    for (std::size_t i = chain->size(); i-- > 0;) {
      if (!guards[(*chain)[i]].write) add(guards[(*chain)[i]].condition, known);
    }
  }
  return known;
}

const TermList& Conditions::certain(const Entry& entry, GuardId at) {
  const Known& known = known_at(entry, at);
  steps_.take(known.certain.size() / 32);
  return known.certain;
}

// `amount == 0 || amount <= credit` leaves no way round, since both sides speak of the amount.
bool Conditions::can_be_picked(TermId side, const TermList& sides) {
  if (dependencies_.of(side) != Part::Input) return false;
  return std::ranges::none_of(dependencies_.values_in(side), [&](TermId input) {
    if (dependencies_.own(input) != Part::Input) return false;
    return std::ranges::any_of(sides, [&](TermId other) {
      // The other side of a branch starts with the negation of this one.
      return other != side && std::ranges::any_of(operands(other, TermKind::And), [&](TermId test) {
               return test != terms_.known_negation(side) && dependencies_.mentions(test, input);
             });
    });
  });
}

bool Conditions::has_way_round(const TermList& sides) {
  if (std::ranges::none_of(sides,
                           [&](TermId side) { return dependencies_.of(side) == Part::Input; }))
    return false;
  const auto [found, is_new] = ways_round_.try_emplace(sides);
  if (is_new)
    found->second =
        std::ranges::any_of(sides, [&](TermId side) { return can_be_picked(side, sides); });
  return found->second;
}

const TermList& Conditions::checks(const Entry& entry, GuardId at) {
  Known& known = known_at(entry, at);
  if (known.checks) {
    steps_.take(known.checks->size() / 32);
    return *known.checks;
  }
  TermList found;
  std::size_t seen = 0;
  assume(known.holds);
  for (TermList work = known.certain; !work.empty();) {
    const TermId next = work.back();
    const Term& term = terms_[next];
    work.pop_back();
    if (std::exchange(marks_[next.index].seen_in, searches_) == searches_) continue;
    ++seen;
    if (term.is(TermKind::Or)) {
      const TermList sides = sides_of(next);
      if (!has_way_round(sides)) work.insert(work.end(), sides.begin(), sides.end());
    } else if (term.is(TermKind::And)) {
      work.push_back(term.left());
      work.push_back(term.right());
    } else if (term.is(TermKind::Every)) {
      work.push_back(term.operand());
    } else {
      found.push_back(next);
    }
  }
  steps_.take(seen / 8);
  std::ranges::sort(found);
  return known.checks.emplace(std::move(found));
}

}  // namespace solassay::analysis
