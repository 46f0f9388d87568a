#pragma once

#include <vector>

#include "solidity/ir/function.h"

namespace solassay::ir {

// For each instruction, whether it is a seed or a seed depends on it: as an operand, as a store to
// what it loads, or as the end of a block on the way to it. A call stands for all that it does.
Table<InstId, bool> backward_slice(const Function& function, std::vector<InstId> seeds);

}  // namespace solassay::ir
