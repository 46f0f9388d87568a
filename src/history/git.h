#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"

namespace solassay::history {

// Reads a repository that is not trusted: git starts none of its programs, and writes nothing.
class Repository {
 public:
  enum class Kind : std::uint8_t { File, Link, Submodule };
  struct Entry {
    fs::path path;  // Absolute, and under the top folder.
    Kind kind = Kind::File;
    std::string object;
    std::size_t bytes = 0;
  };

  // The one around the folder.
  explicit Repository(const fs::path& folder);

  [[nodiscard]] const fs::path& top() const { return top_; }
  // The hash of the commit that a branch, a tag or the like names.
  [[nodiscard]] std::optional<std::string> commit(const std::string& ref) const;
  // The same, but none is an error.
  [[nodiscard]] std::string commit_named(const std::string& ref) const;
  // The commits of `OLD..NEW` that change Solidity under the folder and are no merges, oldest
  // first.
  [[nodiscard]] std::optional<std::vector<std::string>> range(const std::string& range) const;
  [[nodiscard]] std::string message(const std::string& commit) const;
  [[nodiscard]] std::vector<Entry> tree(const std::string& commit) const;
  // For each of the entries; none where a partial clone lacks it.
  [[nodiscard]] std::vector<std::optional<std::string>> contents(
      const std::vector<Entry>& entries) const;
  // The files and submodules that are tracked now, or are new and not ignored.
  [[nodiscard]] std::vector<fs::path> working_files() const;

 private:
  fs::path folder_;  // Where git runs. The repository's settings can put its top anywhere.
  fs::path top_;
};

}  // namespace solassay::history
