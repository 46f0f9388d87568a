#pragma once

#include <functional>
#include <vector>

#include "base/file.h"
#include "solidity/syntax/ast.h"

namespace solassay::project {

// Takes a canonical path.
using Selector = std::function<bool(const fs::path&, syntax::Role)>;

// Parses the files and folders and all that they import. Files are named relative to the working
// folder, and sorted. A file that cannot be read or an import that is not found is a diagnostic.
// A file that `select` refuses is read only if another imports it.
// With `bounds`, a canonical folder, a file outside it is one that cannot be read.
syntax::Ast load(const std::vector<fs::path>& paths, const Selector& select = {},
                 const fs::path& bounds = {});

// The same for any files of one folder, dependencies too, which follow that project's remappings.
syntax::Ast load_from(const fs::path& folder, const std::vector<fs::path>& files,
                      const fs::path& bounds = {});

// The root of the project that a file or folder is in.
fs::path root_of(const fs::path& path);

}  // namespace solassay::project
