#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "solidity/sema/layout.h"

// All the storage that a contract declares or points to.
namespace solassay::analysis {

// Variables that follow each other from one slot.
struct StorageArea {
  enum class Kind : std::uint8_t { State, Transient, Namespace };

  Kind kind = Kind::State;
  std::optional<Number> base;              // None if its expression was not worked out.
  std::string expression;                  // Of the base, as the code has it.
  std::string id;                          // From `@custom:storage-location erc7201:ID`.
  NodeId structure;                        // Of a namespace.
  std::vector<sema::Placement> variables;  // From the base.
};

// The state, the transient state, and then each struct that is annotated or that the code keeps at
// a fixed slot. Where the two disagree, the code's slot counts. None if the contract is past the
// limit on work.
std::optional<std::vector<StorageArea>> storage_of(const Protocol& protocol, NodeId contract);

// Whether the variable only reserves slots: an array such as `uint256[50] __gap`.
bool is_gap(const Program& program, NodeId variable);

}  // namespace solassay::analysis
