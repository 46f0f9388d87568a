#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solidity/sema/program.h"

namespace solassay::sema {

// Where a variable lies in storage, or a field in its struct. An array can be as large as all of
// storage, so slots are exact numbers.
struct Placement {
  NodeId variable;
  Number slot;
  std::uint32_t offset = 0;  // In bytes, from the low end of the slot.
  Number bytes;              // A multiple of 32 for all that shares no slot.
};

// The state variables that take storage, or else transient storage, in the order of their slots.
std::vector<NodeId> stored_variables(const Program& program, NodeId contract,
                                     DataLocation location = DataLocation::Storage);

// From slot 0.
std::vector<Placement> lay_out(const Program& program, std::span<const NodeId> variables);
Number slots_taken(std::span<const Placement> layout);
Number bytes_in_storage(const Program& program, TypeId type);

}  // namespace solassay::sema
