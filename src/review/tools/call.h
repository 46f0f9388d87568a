#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "base/json.h"
#include "review/tools/tools.h"

// Tools as a caller sees them: their schemas, checking arguments, and paging.
namespace solassay::review::tools {

// As MCP's `tools/list` has them.
Json describe(std::span<const Tool> tools);

struct Page {
  std::string text;
  std::string more;  // How to ask for the rest, if there is more.
  bool is_error = false;
};

// It tells of any fault itself.
Page call(const Tool& tool, const Workspace& workspace, const Json& arguments,
          std::size_t most_bytes);

}  // namespace solassay::review::tools
