#pragma once

#include "detectors/contract.h"

namespace solassay::detectors {

// Whether the entry point uses the place as a lock: it sets it, and releases it again.
inline bool is_lock(Contract& c, const Entry& entry, TermId place) {
  return any(c.facts().entries()[entry.index].latches, [&](const analysis::Latch& latch) {
    return latch.is_released && latch.place == place;
  });
}

}  // namespace solassay::detectors
