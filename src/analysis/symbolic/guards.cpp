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

TermId Guards::between(Terms& terms, GuardId since, GuardId last) const {
  TermId all = Terms::kTrue;
  for (; last != since; last = guards_[last].previous) {
    if (!guards_[last].write) all = terms.both(guards_[last].condition, all);
  }
  return all;
}

GuardId Guards::join(Terms& terms, GuardId a, GuardId b) {
  const GuardId base = shared(a, b);
  if (a == base || b == base) return base;
  const TermId first = between(terms, base, a);
  return add({terms.either(first, between(terms, base, b)), base, guards_[a].node});
}

std::vector<GuardId> Guards::checks(GuardId last, std::size_t most) const {
  std::vector<GuardId> found;
  for (std::size_t seen = 0; last && found.size() < most && seen < 4 * most;
       last = guards_[last].previous, ++seen) {
    if (!guards_[last].write) found.push_back(last);
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace solassay::analysis
