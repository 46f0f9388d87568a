#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "review/context/roots.h"

// What a program does, in lines for a model. They have no verdict, and no position in their text.
namespace solassay::review::context {

// A line of a file.
struct Spot {
  FileId file;
  std::uint32_t line = 0;

  static Spot at(const syntax::Ast& ast, std::uint32_t offset);
  friend auto operator<=>(Spot, Spot) = default;
};

struct Note {
  std::optional<Spot> spot;  // What it is about.
  std::string text;
};

// Of one function that a contract runs.
struct FunctionSummary {
  Note heading;
  std::vector<Note> effects;  // In order.
  std::string title;
  std::string reach;
  bool is_exact = true;
  std::set<std::string> reads;  // State variables.
  std::set<std::string> writes;
  std::string line;  // All in one, for a review of other functions that use the same state.
};

// By declaration: the contract's entry points and `more`. Empty past the limit on work.
std::map<NodeId, FunctionSummary> summaries_in(const analysis::Protocol& protocol, NodeId contract,
                                               const std::vector<NodeId>& more);

// The function's CFG and SSA, cut down to what its calls out, its writes and the line depend on.
// Empty if it has none of those.
std::vector<Note> slice_of(const ir::Module& module, NodeId function, NodeId contract,
                           std::optional<Spot> focus);

}  // namespace solassay::review::context
