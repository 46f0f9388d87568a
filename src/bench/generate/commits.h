#pragma once

#include <string>
#include <vector>

#include "base/file.h"
#include "jobs/observer.h"

namespace solassay::bench::generate {

// Writes a suite with a pair for each commit that changes the sources under the working folder: the
// code before it and after it. Each of `revisions` is a commit or a range. The observer is told of
// each commit that is left out. Returns the number of pairs.
std::size_t write_commits(const std::vector<std::string>& revisions, const fs::path& out,
                          const jobs::Observer& observer);

}  // namespace solassay::bench::generate
