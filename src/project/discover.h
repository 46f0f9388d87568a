#pragma once

#include <map>
#include <vector>

#include "project/imports.h"
#include "project/layout.h"
#include "project/patterns.h"

namespace solassay::project {

struct Discovery {
  // By canonical path, but for a link that leads to no Solidity and a folder of sources that cannot
  // be listed: those stand here by their own paths, and fail when they are read.
  std::map<fs::path, Standing> files;
  std::map<fs::path, Reason> unsearched;
};

// Refuses more files than the limit.
void check_count(std::size_t files);

// Adds the Solidity files in a folder, or the one file. Only what lies below `path` gives a file
// its role, so whatever the user names counts as a source.
void discover(const fs::path& path, const PathRules& rules, ImportResolver& resolver,
              Discovery& found);

}  // namespace solassay::project
