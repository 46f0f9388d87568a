#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/package.h"

namespace solassay::project {

// Finds the file that an import names, as Forge, Hardhat or solc would. Each package is read once.
class ImportResolver {
 public:
  // The nearest package at or above the folder; without one, the folder as a package.
  const Package& project_of(const fs::path& folder);
  const Package& package_at(const fs::path& root);

  // The canonical path. `project` is the one on whose behalf `importer` is read.
  std::optional<fs::path> resolve(const std::string& path, const fs::path& importer,
                                  const Package& project);

 private:
  std::optional<fs::path> search(const std::string& path, const fs::path& importer,
                                 const Package& project);
  std::optional<fs::path> in_package(const std::string& path, const fs::path& importer,
                                     const Package& package);
  std::optional<fs::path> remapped(const std::string& path, const fs::path& importer,
                                   const std::vector<Remapping>& remappings);
  std::optional<fs::path> source_at(const fs::path& path);
  bool has_package(const fs::path& folder);
  // What Forge derives from the folders of a package's dependencies, and of theirs.
  const std::vector<Remapping>& implied_remappings(const Package& package);

  std::map<std::string, Package> packages_;
  std::map<std::string, bool> has_package_;
  std::map<std::string, std::vector<Remapping>> implied_;
  std::map<std::string, std::optional<fs::path>> sources_;
};

}  // namespace solassay::project
