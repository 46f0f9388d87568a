#pragma once

#include <vector>

#include "project/imports.h"
#include "solidity/syntax/ast.h"

namespace solassay::project {

struct FoundFile {
  fs::path path;  // Canonical.
  syntax::Role role = syntax::Role::Source;
  const Package* project = nullptr;
};

// Refuses more files than the limit.
void check_count(std::size_t files);

// The Solidity files in a folder, but for dependencies and build output; or the one file. Only what
// lies below `path` gives a file its role, so whatever the user names counts as a source.
std::vector<FoundFile> discover(const fs::path& path, ImportResolver& resolver);

}  // namespace solassay::project
