#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/file.h"
#include "project/left_out.h"
#include "project/patterns.h"
#include "solidity/syntax/ast.h"

// Each of these parses files and all that they import. Files are named relative to the working
// folder, and sorted. A file that cannot be read or an import that is not found is a diagnostic.
// `load_sources` and `load` also take one bundle; see bundle.h.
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

// An editor's text, by canonical path. It stands in for the file, which need not exist.
using Buffers = std::map<fs::path, std::string>;

// Parsed files, of which one can be replaced without reading the others again.
struct Units {
  std::vector<syntax::Unit> units;
  std::vector<fs::path> paths;
  std::vector<std::vector<std::string>> compilers;  // Those that each was parsed for.
};

// The sources of the project that the file is in, as `load_sources` has them. Outside a project,
// the file and its imports.
Units load_around(const fs::path& file, const PathRules& rules, const Buffers& buffers);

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
