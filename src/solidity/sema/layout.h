#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solidity/sema/program.h"

namespace solassay::sema {

// Where a variable lies in storage, or a field in its struct.
struct Placement {
  NodeId variable;
  std::uint64_t slot = 0;
  std::uint64_t bytes = 0;  // A multiple of 32 for all that shares no slot.
};

// The state variables that take storage, in the order of their slots.
std::vector<NodeId> stored_variables(const Program& program, NodeId contract);

// Sizes past 2^40 bytes are cut to that.
std::vector<Placement> lay_out(const Program& program, std::span<const NodeId> variables);
std::uint64_t slots_taken(std::span<const Placement> layout);

}  // namespace solassay::sema
