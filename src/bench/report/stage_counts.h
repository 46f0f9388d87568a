#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/score/results.h"

namespace solassay::bench::report {

// A count that only some experiments have. None of them is a score.
struct StageCount {
  enum class Kind : std::uint8_t { Verification, Test, Plant };

  Kind kind = Kind::Verification;
  std::string key;  // In JSON.
  std::string title;
  std::optional<std::size_t> count;
};

// The same ones for every row, in the same order.
std::vector<StageCount> stage_counts_of(const score::Row& row);

}  // namespace solassay::bench::report
