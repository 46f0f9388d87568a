#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file.h"

namespace solassay::project {

// `context:prefix=target`.
struct Remapping {
  std::string context;  // Applies to the files whose absolute path begins so.
  std::string prefix;
  std::string target;  // Absolute.
};

// What a project's or a dependency's own files say of its layout. Every path is absolute.
struct Package {
  fs::path root;
  std::vector<Remapping> remappings;  // Earlier ones win a tie.
  std::vector<fs::path> libraries;
  std::vector<fs::path> tests;
  std::vector<fs::path> scripts;
  std::vector<fs::path> outputs;
  std::vector<fs::path> include_paths;
  std::string npm_name;
};

// Whether the folder has a file of Foundry, Hardhat, Truffle or npm, or `remappings.txt`.
bool is_package(const fs::path& folder);

// Reads files only: a Hardhat configuration is a program, and is never run.
Package read_package(const fs::path& root);

// Whether `path` is `folder` or lies under it. Both must be normal.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace solassay::project
