#pragma once

#include <vector>

#include "analysis/symbolic/trace.h"

namespace solassay::analysis {

// A write that makes a check before it fail from then on. If a later write undoes it, it is a lock;
// if none does, the code after it runs only once.
struct Lock {
  EffectId write;
  TermId place;
  TermId value;  // None for a counter, which is raised on entry and compared on the way out.
  bool is_released = false;
  // The write is skipped only in a nested call, as in an initialiser, so it holds for the whole
  // call.
  bool covers_all = false;
  // Set where a setting picks one of two places for it, as storage or transient storage.
  TermId twin_place;
  TermId twin_value;
};

std::vector<Lock> find_locks(Terms& terms, const Trace& trace, sema::Steps& steps);

// Whether the lock is set, on every path, when the effect happens.
bool is_held(const Terms& terms, const Trace& trace, const Lock& lock, EffectId during);

// Whether a call of this trace must fail while another has set the lock, or at least before it
// gets to the point.
bool is_stopped_by(Terms& terms, const Trace& trace, const Lock& lock, GuardId point = {});

}  // namespace solassay::analysis
