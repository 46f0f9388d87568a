#include "analysis/symbolic/trace.h"

namespace solassay::analysis {

Table<EffectId, bool> effects_after(const Trace& trace, EffectId first) {
  const SegmentId start = trace.effects[first].segment;
  Table<SegmentId, bool> reached(trace.segments.size());
  std::vector<SegmentId> work = trace.segments[start];
  while (!work.empty()) {
    const SegmentId next = work.back();
    work.pop_back();
    if (!reached[next])
      work.insert(work.end(), trace.segments[next].begin(), trace.segments[next].end());
    reached[next] = true;
  }
  Table<EffectId, bool> after(trace.effects.size());
  for (const EffectId id : trace.effects.ids()) {
    const SegmentId segment = trace.effects[id].segment;
    after[id] = reached[segment] || (segment == start && first < id);
  }
  return after;
}

}  // namespace solassay::analysis
