#include "bench/score/verdict.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sanitize/options.h"

namespace solassay::bench::score {
namespace {

// Of the differences between two auditors that toss coins.
constexpr double kGuessingDeviation = 0.5;

using Series = std::vector<std::optional<double>>;  // By pair.

// `row` gives the clusters.
Sample differences(const Series& first, const Series& second, const Row& row) {
  Sample out;
  for (std::size_t pair = 0; pair < first.size(); ++pair) {
    const std::optional<double>& a = first[pair];
    const std::optional<double>& b = second[pair];
    if (a && b) out.add(row.cluster(pair), *a - *b);
  }
  return out;
}

struct Tests {
  std::vector<double> p;
  std::vector<double> lead;  // The sum of the differences.

  void add(const Sample& deltas) {
    p.push_back(sign_flip_p(deltas.sums()));
    lead.push_back(deltas.total());
  }
  [[nodiscard]] bool shows_lead(std::size_t test) const {
    return p[test] <= kAlpha && lead[test] > 0;
  }
};

void test_standings(Verdict& verdict, std::size_t pairs, Policy policy) {
  std::vector<Standing>& board = verdict.leaderboard;
  std::vector<Series> series;
  for (const Standing& standing : board) {
    Series& values = series.emplace_back();
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      values.push_back(pair_value(*standing.row, pair, Metric::Accuracy, policy));
    }
  }

  const Series chance(pairs, 0.5);
  Tests against_chance;
  Tests between;
  std::vector<std::pair<std::size_t, std::size_t>> sides;
  std::vector<double> variances;
  for (std::size_t i = 0; i < board.size(); ++i) {
    against_chance.add(differences(series[i], chance, *board[i].row));
    for (std::size_t j = i + 1; j < board.size(); ++j) {
      const Sample deltas = differences(series[i], series[j], *board[i].row);
      between.add(deltas);
      sides.emplace_back(i, j);
      if (i == 0) variances.push_back(deltas.variance());
    }
  }
  against_chance.p = holm(against_chance.p);
  between.p = holm(between.p);

  for (std::size_t i = 0; i < board.size(); ++i) {
    board[i].p_against_chance = against_chance.p[i];
    board[i].beats_chance = against_chance.shows_lead(i);
  }
  board[0].tied_for_best = true;
  for (std::size_t test = 0; test < sides.size(); ++test) {
    const auto [i, j] = sides[test];
    if (board[j].row == verdict.static_baseline) board[i].beats_static = between.shows_lead(test);
    if (i != 0) continue;
    board[j].p_against_best = between.p[test];
    board[j].tied_for_best = !between.shows_lead(test);
  }

  const double deviation = variances.empty() ? 0 : std::sqrt(mean(variances));
  verdict.detectable_gap =
      detectable_gap(differences(series[0], chance, *board[0].row).sums().size(),
                     deviation > 0 ? deviation : kGuessingDeviation, sides.size());
}

// The first with the least known value.
const Row* least(const std::vector<const Row*>& rows, Metric metric, Policy policy) {
  const Row* best = nullptr;
  double lowest = 0;
  for (const Row* row : rows) {
    const auto value = row_value(*row, metric, policy);
    if (!value || (best != nullptr && *value >= lowest)) continue;
    best = row;
    lowest = *value;
  }
  return best;
}

}  // namespace

std::vector<const Row*> contenders(const Results& results) {
  std::vector<const Row*> rows;
  const auto depth = [](const Row* row) { return sanitize::kLevels.find(row->experiment.level); };
  for (const std::vector<Row>* list : {&results.rows, &results.slither}) {
    for (const Row& row : *list) {
      if (!row.experiment.is_ranked()) continue;
      const auto same = std::ranges::find_if(rows, [&](const Row* other) {
        return row.auditor.is_tool && other->auditor.id == row.auditor.id;
      });
      if (same == rows.end()) {
        rows.push_back(&row);
      } else if (depth(&row) > depth(*same)) {
        *same = &row;
      }
    }
  }
  return rows;
}

Verdict decide(const Results& results, Policy policy) {
  Verdict verdict;
  std::vector<Standing>& board = verdict.leaderboard;
  for (const Row* row : contenders(results)) {
    if (const Ratio accuracy = balanced_accuracy(count(*row, policy))) {
      board.push_back({row, *accuracy, interval(*row, Metric::Accuracy, policy)});
    }
  }
  // A model that adds nothing to a tool's findings must not be ranked above that tool.
  std::ranges::stable_sort(board, std::greater{}, [](const Standing& standing) {
    return std::pair(standing.accuracy, standing.row->auditor.is_tool);
  });
  const auto tool =
      std::ranges::find_if(board, [](const Standing& s) { return s.row->auditor.is_tool; });
  if (tool != board.end()) verdict.static_baseline = tool->row;

  if (results.has_pairs() && !board.empty()) {
    test_standings(verdict, results.design.pairs.size(), policy);
    std::vector<const Row*> tied;
    bool above_chance = false;
    for (const Standing& standing : board) {
      if (standing.tied_for_best) tied.push_back(standing.row);
      above_chance = above_chance || (standing.tied_for_best && standing.beats_chance);
    }
    if (above_chance && tied.size() == 1 && board.size() > 1) verdict.winner = tied.front();
    if (above_chance) {
      verdict.cheapest = least(tied, Metric::Cost, policy);
      verdict.fastest = least(tied, Metric::Seconds, policy);
    }
  }
  put_into_words(results, policy, verdict);
  return verdict;
}

}  // namespace solassay::bench::score
