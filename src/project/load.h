#pragma once

#include <string>
#include <vector>

#include "base/file.h"
#include "project/left_out.h"
#include "project/patterns.h"
#include "solidity/syntax/ast.h"

// Each of these parses files and all that they import. Files are named relative to the working
// folder, and sorted. A file that cannot be read or an import that is not found is a diagnostic.
// With `bounds`, a canonical folder, a file outside it is one that cannot be read.
namespace solassay::project {

struct Sources {
  syntax::Ast ast;
  fs::path root;  // From which each file's `path` starts.
  std::vector<LeftOut> left_out;
  std::vector<std::string> outside;  // The folders outside the projects from which code was read.
};

// The code to audit in these files and folders. Tests, mocks, scripts and what the settings leave
// out are read only where a source imports them.
Sources load_sources(const std::vector<fs::path>& paths, const PathRules& rules,
                     const fs::path& bounds = {});

// Every file in them, but for dependencies and build output.
syntax::Ast load(const std::vector<fs::path>& paths, const fs::path& bounds = {});

// Any files of one folder, dependencies too, which follow that project's remappings.
syntax::Ast load_from(const fs::path& folder, const std::vector<fs::path>& files,
                      const fs::path& bounds = {});

// The root of the project that a file or folder is in.
fs::path root_of(const fs::path& path);

// The root of its repository. Without one, that of its project, or the working folder if that
// holds the project.
fs::path top_of(const fs::path& path);

}  // namespace solassay::project
