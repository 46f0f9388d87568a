#pragma once

#include <string>
#include <vector>

#include "base/file.h"

namespace solassay::project {

// The `[paths]` of `solassay.toml`: shell patterns, of which one for a folder takes all under it.
struct PathRules {
  fs::path folder;  // From which they start.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  // Those of `--exclude`. They start from `refused_from`, and also take a file that was named.
  fs::path refused_from;
  std::vector<std::string> refused;

  [[nodiscard]] bool includes(const fs::path& file) const;
  // A pattern without a slash matches a file or folder at any depth.
  [[nodiscard]] bool refuses(const fs::path& file) const;
  // The user named `named`, which is the file or a folder above it, so a pattern that takes all of
  // that does not count.
  [[nodiscard]] bool excludes(const fs::path& file, const fs::path& named) const;
};

// The same for the `skip` of `foundry.toml`, with paths from the project's root.
bool is_skipped(const std::vector<std::string>& patterns, const fs::path& file,
                const fs::path& named);

}  // namespace solassay::project
