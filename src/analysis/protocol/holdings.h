#pragma once

#include <set>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// A part of the protocol's state, wherever it is kept. One member is set.
struct Holding {
  TermId place;           // The shape of a place in this contract.
  NodeId variable;        // Of another contract of the project.
  bool is_ether = false;  // This contract's balance.
  bool is_tokens = false;

  friend auto operator<=>(const Holding&, const Holding&) = default;
};

// Those that the value is worked out from.
std::set<Holding> holdings_in(Contract& c, const Entry& entry, TermId value);

// Those that a write or a call changes.
std::set<Holding> holdings_changed(Contract& c, const Entry& entry, const Effect& effect);

}  // namespace solassay::analysis
