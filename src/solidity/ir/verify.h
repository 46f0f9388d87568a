#pragma once

#include <string>
#include <vector>

#include "solidity/ir/function.h"

namespace solassay::ir {

// What is wrong with the function's blocks, dominance, phis and types. Anything is a fault in
// solassay, whatever the source.
std::vector<std::string> verify(const Program& program, const Function& function);

}  // namespace solassay::ir
