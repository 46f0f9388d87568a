#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/file.h"
#include "project/remapping.h"

namespace solassay::project {

// Whether a package is the one being built, to which the environment's settings apply.
enum class Use : std::uint8_t { Project, Dependency };

// What a project's or a dependency's own files say of its layout. Every path is absolute.
struct Package {
  fs::path root;
  std::vector<Remapping> remappings;  // Earlier ones win a tie.
  std::vector<fs::path> sources;      // Those that exist.
  bool builds_only_sources = false;   // If not, contracts may be elsewhere too.
  std::vector<std::string> skipped;   // Forge's patterns.
  std::vector<fs::path> libraries;
  std::vector<fs::path> tests;
  std::vector<fs::path> scripts;
  std::vector<fs::path> outputs;
  std::vector<fs::path> include_paths;
  std::vector<std::string> compilers;  // Versions or ranges of solc.
  std::string npm_name;
  // Hardhat 3 prefers a package's `exports`, and the `remappings.txt` nearest to a file.
  bool is_hardhat_3 = false;
  // The first fault in its settings. It stops a run only if the package's own files are wanted.
  std::optional<Error> fault;

  [[nodiscard]] bool has_source(const fs::path& path) const;
  // The root joined with a name from its settings.
  [[nodiscard]] fs::path folder(const std::string& name) const;
  // One of its files, by a name from the root.
  [[nodiscard]] TextFile read(const std::string& name) const;
};

// Whether the folder has the settings of Foundry, Hardhat, Truffle or Brownie.
bool has_build_tool(const fs::path& folder);
// The same, or `package.json` or `remappings.txt`.
bool is_package(const fs::path& folder);
// By its name alone. A folder that lists no such file is no package, which spares asking the disk.
bool may_be_settings(const fs::path& file);

// Reads files only: a Hardhat configuration is a program, and is never run.
Package read_package(const fs::path& root, Use use);

}  // namespace solassay::project
