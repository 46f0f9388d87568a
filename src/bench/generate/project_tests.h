#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/process.h"

namespace solassay::bench::generate {

// Runs a project's tests in a copy of it, so that the user's files never change.
class ProjectTests {
 public:
  // `source` is a path in the project. An error if the tests do not pass as it is.
  ProjectTests(const fs::path& source, const std::string& command,
               std::chrono::milliseconds deadline);

  // `noticed`, `missed` or `timeout`, with these in place of the project's files of those names.
  [[nodiscard]] std::string run_with(const std::vector<TextFile>& files) const;

 private:
  [[nodiscard]] fs::path copy_of(const fs::path& real) const;

  fs::path top_;
  TempFolder copy_;
  Command command_;
};

}  // namespace solassay::bench::generate
