#include "analysis/symbolic/places.h"

#include <algorithm>

namespace solassay::analysis {
namespace {

// From the root outwards.
TermList steps_of(const Terms& terms, TermId place) {
  TermList steps;
  for (; terms[place].is_step(); place = terms[place].a) steps.push_back(place);
  std::ranges::reverse(steps);
  return steps;
}

// The first word of `keccak256(abi.encode(PREFIX, ...))`, if it is a constant.
TermId prefix_of(const Terms& terms, TermId key) {
  if (!terms[key].is(Builtin::Keccak256)) return {};
  const Term& data = terms[terms[terms[key].arguments()].head()];
  const TermId first = terms[data.arguments()].head();
  const Number* prefix = terms.number(first);
  // Short ones could be packed into the same bytes as a longer one.
  return data.is(TermKind::Apply) && prefix != nullptr && prefix->bits() > 160 ? first : TermId{};
}

Alias compare_keys(const Terms& terms, TermId a, TermId b) {
  if (a == b) return Alias::Must;
  const TermId ours = prefix_of(terms, a);
  if (const TermId theirs = ours ? prefix_of(terms, b) : TermId{}; theirs && theirs != ours)
    return Alias::No;
  return terms.number(a) != nullptr && terms.number(b) != nullptr ? Alias::No : Alias::May;
}

}  // namespace

Alias alias(const Terms& terms, TermId a, TermId b) {
  const Term& first = terms[terms.root(a)];
  const Term& second = terms[terms.root(b)];
  const auto is_known = [](const Term& root) {
    return root.is(TermKind::State) || root.is(TermKind::Slot);
  };
  Alias result = Alias::Must;
  if (terms.root(a) != terms.root(b)) {
    if (!is_known(first) || !is_known(second)) return Alias::May;
    if (first.is(TermKind::State) || second.is(TermKind::State) || first.tag != second.tag)
      return Alias::No;
    if (terms.shape(terms.root(a)) != terms.shape(terms.root(b))) return Alias::No;
    result = compare_keys(terms, first.a, second.a);
    if (first.type != second.type) return std::min(result, Alias::May);
  }
  const TermList ours = steps_of(terms, a);
  const TermList theirs = steps_of(terms, b);
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    const Term& x = terms[ours[i]];
    const Term& y = terms[theirs[i]];
    if (x.kind != y.kind || x.declaration != y.declaration) return Alias::No;
    if (x.is(TermKind::Element)) result = std::min(result, compare_keys(terms, x.b, y.b));
  }
  return result;
}

TermList alternatives(Terms& terms, TermId place) {
  constexpr std::size_t kMost = 64;
  if (!terms[terms.root(place)].is(TermKind::Choice)) return {place};
  TermList found;
  TermList work{place};
  for (std::size_t splits = 0; !work.empty();) {
    const TermId next = work.back();
    work.pop_back();
    const Term& root = terms[terms.root(next)];
    if (!root.is(TermKind::Choice) || ++splits > kMost) {
      found.push_back(next);
      continue;
    }
    for (TermId rebuilt : {root.b, root.a}) {
      for (const TermId id : steps_of(terms, next)) {
        Term step = terms[id];
        step.a = rebuilt;
        rebuilt = terms.make(step);
      }
      work.push_back(rebuilt);
    }
  }
  return found;
}

bool is_fixed_place(const Terms& terms, TermId place) {
  while (terms[place].is(TermKind::Field)) place = terms[place].a;
  const Term& root = terms[place];
  return root.is(TermKind::State) ||
         (root.is(TermKind::Slot) && root.a && terms[terms.shape(place)].a == root.a);
}

}  // namespace solassay::analysis
