#include "bench/score/results.h"

#include <algorithm>

namespace solassay::bench::score {

const Row* Results::find(std::string_view auditor, std::string_view experiment) const {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return row.auditor.id == auditor && row.experiment.id == experiment;
  });
  return found == rows.end() ? nullptr : &*found;
}

bool Results::is_one_sided() const {
  return has_pairs() && std::ranges::all_of(design.pairs, &std::string::empty, &Pair::negative);
}

std::size_t Results::pending() const {
  std::size_t count = 0;
  for (const Row& row : rows) {
    count += static_cast<std::size_t>(std::ranges::count_if(row.files, &FileResult::is_to_run));
  }
  return count;
}

std::set<std::string> accepted_ids(const Pair& pair, const Taxonomy& taxonomy) {
  std::set<std::string> ids(pair.also.begin(), pair.also.end());
  if (pair.defect.empty()) return ids;
  ids.insert(pair.defect);
  const std::vector<std::string>& close = taxonomy.at(pair.defect).accepts;
  ids.insert(close.begin(), close.end());
  return ids;
}

}  // namespace solassay::bench::score
