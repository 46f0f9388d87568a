#include "bench/classify/thresholds.h"

#include <algorithm>

namespace solassay::bench::classify {
namespace {

// They end under 1, so that a text which equals a reference always passes.
constexpr std::size_t kSteps = 100;

double threshold_at(std::size_t step) { return static_cast<double>(step) / 100; }

std::string answer_of(const Match* match) {
  return match == nullptr || match->nearest == nullptr ? "" : match->nearest->defect;
}

bool is_right(const Sample& sample, const Match* match) {
  return std::ranges::find(sample.accepted, answer_of(match)) != sample.accepted.end();
}

// How many thresholds, from the lowest, accept the match.
std::size_t steps_passed(const Match& match) {
  std::size_t steps = 0;
  while (match.nearest != nullptr && steps < kSteps && match.similarity >= threshold_at(steps))
    ++steps;
  return steps;
}

// The number right for each name step and definition step.
std::vector<std::vector<int>> score_grid(const std::vector<Sample>& samples, Method method) {
  std::vector grid(kSteps, std::vector<int>(kSteps + 1));
  for (const Sample& sample : samples) {
    const Evidence& evidence = sample.evidence;
    const int by_name = is_right(sample, &evidence.name) ? 1 : 0;
    const int by_definition = is_right(sample, &evidence.definition) ? 1 : 0;
    const int by_neither = is_right(sample, nullptr) ? 1 : 0;
    const int by_both = method == Method::TwoStage ? by_name : by_definition;
    const std::size_t names = steps_passed(evidence.name);
    const std::size_t definitions = steps_passed(evidence.definition);
    for (std::size_t name = 0; name < kSteps; ++name) {
      // Each row holds differences until it is summed below.
      const int accepted = name < names ? by_both : by_definition;
      grid[name][0] += accepted;
      grid[name][definitions] += (name < names ? by_name : by_neither) - accepted;
    }
  }
  for (std::vector<int>& row : grid) {
    row.pop_back();
    for (std::size_t i = 1; i < row.size(); ++i) row[i] += row[i - 1];
  }
  return grid;
}

std::size_t middle_best(const std::vector<int>& scores) {
  const int best = std::ranges::max(scores);
  std::vector<std::size_t> steps;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] == best) steps.push_back(i);
  }
  return steps[steps.size() / 2];
}

}  // namespace

Thresholds fit_thresholds(const std::vector<Sample>& samples, Method method) {
  const std::vector<std::vector<int>> grid = score_grid(samples, method);
  std::vector<int> best_by_name;
  best_by_name.reserve(grid.size());
  for (const std::vector<int>& row : grid) best_by_name.push_back(std::ranges::max(row));
  const std::size_t name = middle_best(best_by_name);
  return {threshold_at(name), threshold_at(middle_best(grid[name]))};
}

}  // namespace solassay::bench::classify
