#pragma once

#include <map>
#include <string>

namespace solassay::prove {

// The names of those that a test may call, by selector. `data/prove/Test.sol` declares them.
const std::map<std::string, std::string>& allowed_cheatcodes();

}  // namespace solassay::prove
