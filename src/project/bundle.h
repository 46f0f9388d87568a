#pragma once

#include <vector>

#include "project/load.h"

// A bundle is one file of JSON that holds sources, as deployed code comes from an explorer. The
// names in it are only names: none is looked for on the disk.
namespace solassay::project {

// Whether the paths are one bundle. A bundle among other paths is an error.
bool names_bundle(const std::vector<fs::path>& paths);

Sources load_bundle(const TextFile& file, const PathRules& rules);

}  // namespace solassay::project
