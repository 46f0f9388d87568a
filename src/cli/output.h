#pragma once

#include "base/file.h"

namespace solassay::cli {

// Refuses an `--out` that would replace what cannot be made again: a source, settings, a baseline
// or a run's store. Call it before the work. `project` is the folder whose links are not trusted.
void check_output(const fs::path& out, const fs::path& project = {});

}  // namespace solassay::cli
