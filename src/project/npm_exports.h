#pragma once

#include <optional>
#include <string>

#include "base/json.h"

namespace solassay::project {

// Where the `exports` of a `package.json` lead a subpath such as `./Gate.sol`, as Node.js settles
// it: an exact key wins, and then the pattern with the longest text before its `*`.
std::optional<std::string> exported_path(const Json& exports, const std::string& subpath);

}  // namespace solassay::project
