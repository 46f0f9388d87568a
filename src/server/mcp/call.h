#pragma once

#include <string>

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"

// Tools as the protocol sees them: their schemas, checking arguments, and paging.
namespace solassay::mcp {

Json describe_tools();

// The result of `tools/call`, which tells of any fault itself. Null if there is no such tool.
Json call_tool(const std::string& name, const Json& arguments);

}  // namespace solassay::mcp
