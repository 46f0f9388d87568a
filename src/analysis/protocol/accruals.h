#pragma once

#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// Amounts that grow with the time, or with an index, since a checkpoint:
// `owed += rate * (now - last); last = now;`
struct Accruals {
  struct Accrual {
    const Entry* entry = nullptr;
    const Effect* span = nullptr;        // `now - last`
    const Effect* checkpoint = nullptr;  // `last = now`
    const Effect* gain = nullptr;        // `owed += …`; null if nothing is stored.
    TermList factors;                    // The places that the span is multiplied or divided by.
    bool is_by_clock = false;
  };

  explicit Accruals(Contract& c);

  std::vector<Accrual> all;  // One for each write of a checkpoint in the source.
};

}  // namespace solassay::analysis
