#include "bench/score/comparison.h"

#include <algorithm>

namespace solassay::bench::score {
namespace {

// Means of both sides, over the matches where both are known.
template <class ValueOf>
std::optional<std::pair<double, double>> means_over(const std::vector<Match>& matches,
                                                    const ValueOf& value_of) {
  std::pair<double, double> sums;
  double known = 0;
  for (const auto& [row, against] : matches) {
    const std::optional<double> first = value_of(*row);
    const std::optional<double> second = value_of(*against);
    if (!first || !second) continue;
    sums = {sums.first + *first, sums.second + *second};
    ++known;
  }
  if (known == 0) return std::nullopt;
  return std::pair(sums.first / known, sums.second / known);
}

}  // namespace

std::optional<Difference> compare(const std::vector<Match>& matches, Metric metric, Policy policy) {
  if (matches.empty()) return std::nullopt;
  const auto [row, against] = matches.front();
  if (row->given) {
    const auto means =
        means_over(matches, [&](const Row& r) { return row_value(r, metric, policy); });
    if (!means) return std::nullopt;
    return Difference{.value = means->first, .against = means->second};
  }

  std::vector<double> values;
  std::vector<double> others;
  Sample deltas;
  for (std::size_t pair = 0; pair < row->pairs(); ++pair) {
    const auto means =
        means_over(matches, [&](const Row& r) { return pair_value(r, pair, metric, policy); });
    if (!means) continue;
    values.push_back(means->first);
    others.push_back(means->second);
    deltas.add(row->cluster(pair), means->first - means->second);
  }
  if (deltas.size() == 0) return std::nullopt;

  const bool binary = (metric == Metric::Recall || metric == Metric::Fpr) && matches.size() == 1 &&
                      row->repeats == 1 && against->repeats == 1 && row->clusters.empty();
  const auto times = [&](double delta) {
    return static_cast<std::size_t>(std::ranges::count(deltas.sums(), delta));
  };
  return Difference{.value = mean(values),
                    .against = mean(others),
                    .pairs = deltas.size(),
                    .interval = bootstrap_mean(deltas),
                    .p = binary ? mcnemar_p(times(1), times(-1)) : sign_flip_p(deltas.sums())};
}

}  // namespace solassay::bench::score
