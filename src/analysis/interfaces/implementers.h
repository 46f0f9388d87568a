#pragma once

#include <string_view>
#include <vector>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

// A function as it runs in one contract.
struct Implementation {
  NodeId contract;
  NodeId function;
};

// The project's code that a call of that name runs, when the code at `from` makes it on a value of
// that type. Empty if that is not known: anybody may implement an interface that has only what
// tokens commonly have.
std::vector<Implementation> implementations(const Program& program, NodeId from,
                                            const sema::Type& receiver, std::string_view name);

}  // namespace solassay::analysis
