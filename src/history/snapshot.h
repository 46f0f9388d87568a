#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "history/git.h"

namespace solassay::history {

// The sources and settings of a commit in a temporary folder, so that imports can be followed as
// they were then. The folder stands for `/`, since dependencies may lie outside the repository.
class Snapshot {
 public:
  // Whether files that the commit lacks are taken from today's installation.
  enum class Installed : std::uint8_t { IfUnchanged, Always };

  // `sources` and `imported` are the canonical paths of the program's files now. An imported one
  // that git does not keep, as in `node_modules`, is taken to be as it was unless a lock file or a
  // manifest differs on its package. Whatever cannot be recovered is left out, and so counts as
  // new.
  Snapshot(const Repository& repository, const std::string& commit,
           const std::vector<fs::path>& sources, const std::vector<fs::path>& imported,
           Installed installed = Installed::IfUnchanged);

  [[nodiscard]] fs::path copy_of(const fs::path& real) const;
  [[nodiscard]] fs::path original_of(const fs::path& copy) const;

 private:
  void add_commit(const Repository& repository, const std::string& commit);
  void add_submodule(const Repository::Entry& entry);
  [[nodiscard]] bool is_kept_by_git(fs::path path) const;
  [[nodiscard]] bool has_same_manifests(const std::string& package) const;
  void add_package(const fs::path& package);
  void add_installed(const fs::path& file);
  void add_surroundings(const fs::path& folder);
  void write() const;

  TempFolder folder_;
  fs::path root_ = fs::canonical(folder_.path());
  std::map<fs::path, std::string> files_;
  std::map<fs::path, fs::path> links_;
  std::size_t bytes_ = 0;
  std::set<fs::path> kept_by_git_;  // Then or now.
  std::set<fs::path> visited_;
};

}  // namespace solassay::history
