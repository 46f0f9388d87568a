#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/score/metrics.h"

namespace solassay::bench::score {

// A row, and the row that it is measured against.
using Match = std::pair<const Row*, const Row*>;

struct Difference {
  double value = 0;
  double against = 0;
  std::size_t pairs = 0;  // 0 for a table of counts, which gives no interval and no test.
  std::optional<Interval> interval;
  std::optional<double> p;

  [[nodiscard]] double delta() const { return value - against; }
  [[nodiscard]] Support support() const { return support_of(p.value_or(1), interval, 0); }
};

// The pair is the unit: its differences are averaged over the matches before the test, so that
// models which saw the same contracts do not count as independent evidence.
std::optional<Difference> compare(const std::vector<Match>& matches, Metric metric, Policy policy);

}  // namespace solassay::bench::score
