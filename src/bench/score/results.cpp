#include "bench/score/results.h"

#include <algorithm>

namespace solassay::bench::score {

const Row* Results::find(std::string_view auditor, std::string_view experiment) const {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return row.auditor.id == auditor && row.experiment.id == experiment;
  });
  return found == rows.end() ? nullptr : &*found;
}

std::size_t Results::pending() const {
  std::size_t count = 0;
  for (const Row& row : rows) {
    count += static_cast<std::size_t>(
        std::ranges::count(row.files, Outcome::Pending, &FileResult::outcome));
  }
  return count;
}

std::set<std::string> accepted_ids(const Pair& pair, const Taxonomy& taxonomy) {
  std::set<std::string> ids(pair.also.begin(), pair.also.end());
  ids.insert(pair.defect);
  const std::vector<std::string>& close = taxonomy.at(pair.defect).accepts;
  ids.insert(close.begin(), close.end());
  return ids;
}

}  // namespace solassay::bench::score
