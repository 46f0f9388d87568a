#pragma once

#include <vector>

#include "solidity/analysis/trace.h"

namespace solassay::analysis {

// A write that makes a check before it fail from then on. If a later write undoes it, it is a lock;
// if none does, the code after it runs only once.
struct Latch {
  EffectId write;
  TermId place;
  TermId value;  // None for a counter, which is raised on entry and compared on the way out.
  bool is_released = false;
  // The write is skipped only in a nested call, as in an initialiser, so it holds for the whole
  // call.
  bool covers_all = false;
};

std::vector<Latch> find_latches(Terms& terms, const Trace& trace, sema::Steps& steps);

// Whether the latch is set, on every path, when the effect happens.
bool is_held(const Terms& terms, const Trace& trace, const Latch& latch, EffectId during);

// Whether a call of this trace must fail while another has set the latch.
bool is_stopped_by(Terms& terms, const Trace& trace, const Latch& latch);

}  // namespace solassay::analysis
