#pragma once

#include <map>
#include <string>
#include <string_view>

namespace solassay::review::proofs {

inline constexpr std::string_view kCheatAddress = "0x7109709ecfa91a80626ff3989d68f67f5b1dd12d";

// The names of those that a test may call, by selector. `data/prove/Test.sol` declares them.
const std::map<std::string, std::string>& allowed_cheatcodes();

}  // namespace solassay::review::proofs
