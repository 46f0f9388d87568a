#pragma once

#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// The trades that a contract makes as a pool, whatever its curve.
struct Pools {
  // Anyone raises one reserve and is paid from the other, by an amount that rests on both.
  struct Swap {
    const Entry* entry = nullptr;
    TermId reserve_in;
    TermId reserve_out;
    const Payment* payout = nullptr;
  };

  explicit Pools(Contract& c);

  [[nodiscard]] bool is_reserve(const Contract& c, TermId place) const;

  std::vector<Swap> swaps;
};

}  // namespace solassay::analysis
