#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "analysis/symbolic/call_graph.h"
#include "base/names.h"

namespace solassay::review::context {

using syntax::FileId;

// What some kinds of defect cannot do without.
enum class Feature : std::uint8_t {
  Call,  // Of another contract, or a payment.
  Delegation,
  Destruction,
  Origin,
  Time,
  Loop,
  Division,
  Arithmetic,  // With explicit conversions.
};
inline constexpr Names<Feature, 8> kFeatures{
    "feature",
    {"call", "delegation", "destruction", "origin", "time", "loop", "division", "arithmetic"}};
// Code that is missing, or is in assembly, may have any.
using Features = std::bitset<kFeatures.spellings.size()>;

// Where a review starts: a function with all that it runs.
struct Root {
  NodeId declaration;  // A function, a modifier that nothing uses, or a contract for its creation.
  NodeId contract;     // In which it runs; none for a free function.
  // Functions and modifiers, itself first. For a creation, constructors and initialised variables.
  std::vector<NodeId> code;
  std::vector<NodeId> calls;                      // Functions of other contracts.
  std::vector<analysis::Implementation> callees;  // What the project's contracts run for those.
  Features features;

  [[nodiscard]] bool runs(NodeId id) const;
};

// Together they run every function and modifier that has a body in the file. An entry point that a
// contract inherits is among them if it runs some of that contract's own code.
std::vector<Root> roots_in(const analysis::Protocol& protocol, FileId file);

// The state variables, constants and types that the declarations name, and those that they name.
std::vector<NodeId> named_by(const sema::Program& program, const std::vector<NodeId>& code);

// The file's declarations in order, each contract before its members.
std::vector<NodeId> declarations_in(const syntax::Ast& ast, FileId file);

}  // namespace solassay::review::context
