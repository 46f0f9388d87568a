#pragma once

#include <map>
#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// The numbers that a contract reads from pools, and that one trade can move.
struct SpotPrices {
  struct Reading {
    std::vector<Use> calls;  // This contract's, which ask the pool or lead to code that does.
    TermList results;        // What those give.
    TermList pools;
    bool is_own = false;  // The pool is this contract, and `calls` are reads of its reserves.
  };

  explicit SpotPrices(Contract& c);

  // By the call that asks the pool, which may be in another contract.
  std::map<NodeId, Reading> readings;
};

// The project's functions whose answers the entry point's own answer is worked out from.
std::vector<Implementation> answer_sources(Contract& c, const Entry& entry);

}  // namespace solassay::analysis
