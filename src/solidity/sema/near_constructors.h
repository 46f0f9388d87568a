#pragma once

#include <string_view>
#include <vector>

#include "solidity/sema/program.h"

namespace solassay::sema {

// Whether the name is `model`, but for letter case, underscores or a slip of the keyboard.
bool resembles(std::string_view name, std::string_view model);

// The functions that look meant as the contract's constructor and are none: they are named nearly
// as the contract or as `constructor`, give no result, and stand in a contract that has no real
// one.
std::vector<NodeId> near_constructors(const Program& program, NodeId contract);

}  // namespace solassay::sema
