#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "base/file.h"

namespace solassay::project {

// `context:prefix=target`.
struct Remapping {
  std::string context;  // Applies to the files whose absolute path begins so.
  std::string prefix;
  std::string target;  // Absolute.
};

// Its paths start from `root`.
Remapping parse_remapping(std::string_view line, const fs::path& root, const Location& where);

}  // namespace solassay::project
