#include "analysis/symbolic/guards.h"

#include <algorithm>

namespace solassay::analysis {

GuardId Guards::shared(GuardId a, GuardId b) const {
  while (a && b && a != b) {
    GuardId& later = a < b ? b : a;
    later = guards_[later].previous;
  }
  return a == b ? a : GuardId{};
}

TermId Guards::settled(Terms& terms, GuardId last, TermId condition) const {
  const TermId negation = terms.negate(condition);
  for (std::size_t seen = 0; last && seen < 24; last = guards_[last].previous, ++seen) {
    if (guards_[last].write) continue;
    if (guards_[last].condition == condition) return Terms::kTrue;
    if (guards_[last].condition == negation) return Terms::kFalse;
  }
  return condition;
}

// A guard's last child is what follows it on every path, unless that is one side of an open branch.
void Guards::link() {
  last_after_.resize(guards_.size());
  for (std::size_t i = guards_.size(); i-- > 0;) {
    const GuardId id = GuardId::at(i);
    if (!last_after_[id]) last_after_[id] = id;
    const Guard& guard = guards_[id];
    GuardId& of_parent = guard.previous ? last_after_[guard.previous] : last_from_start_;
    if (!of_parent && (guard.is_required || !guard.frame)) of_parent = last_after_[id];
  }
}

TermId Guards::between(Terms& terms, GuardId since, GuardId last) const {
  SmallVector<TermId, 32> parts;
  for (; last != since; last = guards_[last].previous) {
    if (!guards_[last].write) parts.push_back(guards_[last].condition);
  }
  if (parts.empty()) return Terms::kTrue;
  // The branch's own condition stays on top. The rest is balanced, since a deep term is opaque.
  const TermId first = parts.back();
  parts.pop_back();
  for (std::size_t width = 1; width < parts.size(); width *= 2) {
    for (std::size_t i = 0; i + width < parts.size(); i += 2 * width)
      parts[i] = terms.both(parts[i + width], parts[i]);
  }
  return parts.empty() ? first : terms.both(first, parts.front());
}

GuardId Guards::join(Terms& terms, GuardId a, GuardId b) {
  const GuardId base = shared(a, b);
  if (a == base || b == base) return base;
  const TermId first = between(terms, base, a);
  return add({terms.either(first, between(terms, base, b)), base, guards_[a].node});
}

GuardList Guards::checks(GuardId last, std::size_t most) const {
  GuardList found;
  for (std::size_t seen = 0; last && found.size() < most && seen < 4 * most;
       last = guards_[last].previous, ++seen) {
    if (!guards_[last].write) found.push_back(last);
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace solassay::analysis
