#pragma once

#include <string>

#include "base/json.h"

// The tools on the working folder. Each call reads the files anew, which takes milliseconds, and so
// follows every edit.
namespace solassay::mcp {

Json describe_tools();

// The result of `tools/call`, which tells of any fault itself. Null if there is no such tool.
Json call_tool(const std::string& name, const Json& arguments);

}  // namespace solassay::mcp
