#pragma once

#include <string>

#include "base/file.h"

namespace solassay::history {

// The name of the project at the path, with the commit that is checked out: `vault at 1a2b3c4`.
std::string title_of(const fs::path& path);

}  // namespace solassay::history
