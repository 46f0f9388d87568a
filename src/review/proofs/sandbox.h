#pragma once

#include <vector>

#include "base/process.h"

namespace solassay::review::proofs {

// Runs the command so that it writes only in its folder, and reads only that, the system's programs
// and libraries, and what its program and `helpers` are made of. It gets none of our variables but
// PATH, after the command's own.
Finished run_confined(Command command, const std::vector<fs::path>& helpers = {});

// What the program says to `--version` there. An error if it fails.
std::string confined_version(const fs::path& program);

}  // namespace solassay::review::proofs
