#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "project/package.h"

namespace solassay::project {

// Finds the file that an import names, as Forge, Hardhat, Brownie or solc would.
class ImportResolver {
 public:
  // The nearest package at or above the folder; without one, the folder as a package. A
  // `package.json` or `remappings.txt` among a build tool's sources starts no project.
  const Package& project_of(const fs::path& folder);
  const Package& project_at(const fs::path& root) { return package_at(root, Use::Project); }

  // The canonical path. `project` is the one on whose behalf `importer` is read.
  std::optional<fs::path> resolve(const std::string& path, const fs::path& importer,
                                  const Package& project);

  // Spares asking the disk about a canonical path that is known to be a source.
  void note_source(const fs::path& path) { sources_.emplace(path.native(), path); }

 private:
  const Package& package_at(const fs::path& root, Use use);
  // The file of a package in the `node_modules` of a folder.
  std::optional<fs::path> in_node_modules(const std::string& path, const fs::path& folder);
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

  std::map<std::pair<std::string, Use>, Package> packages_;
  std::map<std::string, const Package*> projects_;
  std::map<std::string, std::shared_ptr<const Json>> exports_;
  bool prefers_exports_ = false;  // Of the project whose import is being resolved.
  std::map<std::string, bool> has_package_;
  std::map<std::string, std::vector<Remapping>> implied_;
  std::map<std::string, std::optional<fs::path>> sources_;
};

}  // namespace solassay::project
