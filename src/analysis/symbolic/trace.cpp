#include "analysis/symbolic/trace.h"

#include <algorithm>

namespace solassay::analysis {

Table<EffectId, bool> effects_after(const Trace& trace, EffectId first) {
  const SegmentId start = trace.effects[first].segment;
  Table<SegmentId, bool> reached(trace.segments.size());
  SmallVector<SegmentId, 32> work;
  const auto add = [&](SegmentId id) { work.push_back(id); };
  trace.segments.for_each_successor(start, add);
  while (!work.empty()) {
    const SegmentId next = work.back();
    work.pop_back();
    if (!reached[next]) trace.segments.for_each_successor(next, add);
    reached[next] = true;
  }
  Table<EffectId, bool> after(trace.effects.size());
  for (const EffectId id : trace.effects.ids()) {
    const SegmentId segment = trace.effects[id].segment;
    after[id] = reached[segment] || (segment == start && first < id);
  }
  return after;
}

bool raises_again(const Terms& terms, const Trace& trace, const Effect& write) {
  constexpr std::size_t kMostChecks = 256;
  if (write.value != Terms::kTrue) return false;
  return std::ranges::any_of(trace.guards.checks(write.guards, kMostChecks), [&](GuardId at) {
    const Term& test = terms[trace.guards[at].condition];
    return test.is(TermKind::Load) && test.a == write.subject;
  });
}

bool always_follows(const Trace& trace, const Effect& effect,
                    std::span<const Effect* const> earlier) {
  Table<SegmentId, bool> is_closed(trace.segments.size());
  for (const Effect* one : earlier) is_closed[one->segment] = true;
  for (SmallVector<SegmentId, 32> work{SegmentId{0}}; !work.empty();) {
    const SegmentId next = work.back();
    work.pop_back();
    if (is_closed[next]) continue;
    if (next == effect.segment) return false;
    is_closed[next] = true;
    trace.segments.for_each_successor(next, [&](SegmentId id) { work.push_back(id); });
  }
  return true;
}

}  // namespace solassay::analysis
