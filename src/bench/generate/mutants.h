#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "jobs/observer.h"

namespace solassay::bench::generate {

struct MutantOptions {
  std::vector<fs::path> paths;
  std::size_t count = 0;
  std::uint64_t seed = 0;
  fs::path out;
  std::optional<std::string> check;  // The command that runs the project's tests.
  std::chrono::milliseconds deadline{};
};

struct MutantCounts {
  std::size_t mutants = 0;  // Fewer than were asked for if the code has no more.
  std::size_t functions = 0;
  std::size_t subcategories = 0;
  std::size_t checked = 0;
  std::size_t missed = 0;  // By the tests.
};

// Writes a suite in which each positive is the user's code with one defect planted.
MutantCounts write_mutants(const MutantOptions& options, const jobs::Observer& observer);

}  // namespace solassay::bench::generate
