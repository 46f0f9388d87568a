#include "bench/score/results.h"

#include <fmt/core.h>
#include <algorithm>

namespace solassay::bench::score {

std::string Row::label() const {
  return run_name.empty() ? auditor.id : fmt::format("{} [{}]", auditor.id, run_name);
}

std::string Row::experiment_name() const {
  return experiment.title.empty() || experiment.title == experiment.id
             ? "experiment " + experiment.id
             : fmt::format("{} ({})", experiment.title, experiment.id);
}

std::string Row::name() const {
  return auditor.is_tool ? label() : label() + " in " + experiment_name();
}

const Row* Results::find(std::string_view auditor, std::string_view experiment,
                         std::size_t run) const {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return row.auditor.id == auditor && row.experiment.id == experiment && row.run == run;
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
