#include "bench/score/verdict.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <tuple>
#include "sanitize/options.h"

namespace solassay::bench::score {
namespace {

// Of the differences between two auditors that toss coins.
constexpr double kGuessingDeviation = 0.5;

// Under this, a gap is not worth the pairs that it would take to show it.
constexpr double kLeastGap = 0.03;
// Noise breaks a tie only where a reader would feel it. Its test is stricter than that of accuracy,
// so that both together stay near 5%.
constexpr double kNoisierBy = 1.25;
constexpr double kLeastMoreFindings = 0.5;
constexpr double kNoiseAlpha = 0.01;

using Series = std::vector<std::optional<double>>;  // By pair.

Series series_of(const Row& row, Metric metric, Policy policy) {
  Series values;
  for (std::size_t pair = 0; pair < row.pairs(); ++pair)
    values.push_back(pair_value(row, pair, metric, policy));
  return values;
}

// The findings of a case, but for the one that is its bug.
Series noise_of(const Row& row, Policy policy) {
  Series values = series_of(row, Metric::Findings, policy);
  for (std::size_t pair = 0; pair < values.size(); ++pair) {
    const double sides = row.of(pair, false).front().exists ? 2 : 1;
    if (std::optional<double>& value = values[pair])
      *value -= pair_value(row, pair, Metric::Recall, policy).value_or(0) / sides;
  }
  return values;
}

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

// One family of tests.
struct Tests {
  std::vector<double> p;
  std::vector<double> lead;  // The sum of the differences.

  void add(const Sample& deltas) {
    p.push_back(sign_flip_p(deltas.sums()));
    lead.push_back(deltas.total());
  }
  void adjust() { p = holm(p); }
  [[nodiscard]] bool shows_lead(std::size_t test) const {
    return p[test] <= kAlpha && lead[test] > 0;
  }
};

// Tests the leaderboard, whose first `eligible` rows can win.
class Contest {
 public:
  Contest(Verdict& verdict, Policy policy)
      : verdict_(verdict),
        board_(verdict.leaderboard),
        policy_(policy),
        eligible_(static_cast<std::size_t>(
            std::ranges::count_if(board_, [](const Standing& s) { return !s.bar; }))),
        chance_(board_.front().row->pairs(), 0.5) {
    for (const Standing& standing : board_)
      accuracy_.push_back(series_of(*standing.row, Metric::Accuracy, policy));
  }

  void decide() {
    test_against_chance(0, eligible_);
    test_against_chance(eligible_, board_.size());
    test_between();
    if (eligible_ == 0) return;
    test_against_baseline();
    const Standing& best = board_.front();
    const bool above_chance = std::ranges::any_of(
        board_, [](const Standing& s) { return s.is_unbeaten && s.beats_chance; });
    for (Standing& standing : board_) {
      const bool is_apart =
          standing.interval && best.interval && standing.interval->high < best.interval->low;
      standing.tied_for_best =
          above_chance && standing.is_unbeaten && standing.accuracy > 0.5 && !is_apart;
    }
    if (best.beats_chance && eligible_ > 1 &&
        std::ranges::count(board_, true, &Standing::is_unbeaten) == 1)
      verdict_.winner = best.row;
    test_noise();
    recommend();
    if (verdict_.recommended == nullptr) verdict_.need = need(above_chance);
  }

 private:
  [[nodiscard]] Sample gap(std::size_t first, std::size_t second) const {
    return differences(accuracy_[first], accuracy_[second], *board_[first].row);
  }
  [[nodiscard]] Sample lead_over_chance(std::size_t i) const {
    return differences(accuracy_[i], chance_, *board_[i].row);
  }
  [[nodiscard]] std::size_t comparisons() const {
    return eligible_ < 2 ? 1 : eligible_ * (eligible_ - 1) / 2;
  }

  void test_against_chance(std::size_t begin, std::size_t end) {
    Tests tests;
    for (std::size_t i = begin; i < end; ++i) tests.add(lead_over_chance(i));
    tests.adjust();
    for (std::size_t i = begin; i < end; ++i) {
      Standing& standing = board_[i];
      standing.p_against_chance = tests.p[i - begin];
      standing.beats_chance =
          tests.shows_lead(i - begin) &&
          support_of(tests.p[i - begin], standing.interval, 0.5) == Support::Clear;
    }
  }

  void test_between() {
    Tests tests;
    std::vector<double> variances;
    // The best row's tests come first.
    for (std::size_t i = 0; i < eligible_; ++i) {
      for (std::size_t j = i + 1; j < eligible_; ++j) {
        const Sample deltas = gap(i, j);
        tests.add(deltas);
        if (i == 0) variances.push_back(deltas.variance());
      }
    }
    tests.adjust();
    for (std::size_t j = 0; j < eligible_; ++j) {
      if (j > 0) board_[j].p_against_best = tests.p[j - 1];
      board_[j].is_unbeaten = j == 0 || !tests.shows_lead(j - 1);
    }
    const double deviation = variances.empty() ? 0 : std::sqrt(mean(variances));
    verdict_.detectable_gap =
        detectable_gap(lead_over_chance(0).sums().size(),
                       deviation > 0 ? deviation : kGuessingDeviation, comparisons());
  }

  // Saying nothing can outscore a tool that fails, so a row must also beat chance.
  void test_against_baseline() {
    const auto baseline = static_cast<std::size_t>(
        std::ranges::find(board_, verdict_.static_baseline, &Standing::row) - board_.begin());
    if (baseline == board_.size()) return;
    Tests tests;
    std::vector<Standing*> models;
    for (std::size_t i = 0; i < eligible_; ++i) {
      if (board_[i].row->auditor.is_tool) continue;
      tests.add(gap(i, baseline));
      models.push_back(&board_[i]);
    }
    tests.adjust();
    for (std::size_t i = 0; i < models.size(); ++i)
      models[i]->beats_static = tests.shows_lead(i) && models[i]->beats_chance;
  }

  // Each unbeaten row against the quietest of those that are tied and beat chance.
  void test_noise() {
    std::vector<Series> noise(eligible_);
    std::vector<double> level(eligible_);
    std::optional<std::size_t> quietest;
    for (std::size_t i = 0; i < eligible_; ++i) {
      if (!board_[i].is_unbeaten) continue;
      noise[i] = noise_of(*board_[i].row, policy_);
      const Sample values = differences(noise[i], Series(chance_.size(), 0), *board_[i].row);
      if (values.size() == 0) continue;
      level[i] = values.mean();
      if (board_[i].tied_for_best && board_[i].beats_chance &&
          (!quietest || level[i] < level[*quietest]))
        quietest = i;
    }
    if (!quietest) return;
    const double enough =
        std::max(level[*quietest] * kNoisierBy, level[*quietest] + kLeastMoreFindings);
    for (std::size_t i = 0; i < eligible_; ++i) {
      if (!board_[i].is_unbeaten || level[i] < enough) continue;
      const Sample more = differences(noise[i], noise[*quietest], *board_[i].row);
      board_[i].is_noisier = more.total() > 0 && sign_flip_p(more.sums()) <= kNoiseAlpha;
    }
  }

  [[nodiscard]] std::vector<std::size_t> finalists() const {
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < eligible_; ++i) {
      if (board_[i].is_unbeaten && !board_[i].is_noisier) rows.push_back(i);
    }
    return rows;
  }

  // The first finalist of another auditor than the first's.
  [[nodiscard]] std::optional<std::size_t> rival() const {
    const std::vector<std::size_t> rows = finalists();
    for (const std::size_t i : rows) {
      if (board_[i].row->auditor.id != board_[rows.front()].row->auditor.id) return i;
    }
    return std::nullopt;
  }

  void recommend() {
    if (rival()) return;
    for (const std::size_t i : finalists()) {
      if (verdict_.recommended == nullptr && board_[i].beats_chance && board_[i].tied_for_best)
        verdict_.recommended = board_[i].row;
    }
  }

  // To show the gap that is seen, or else the least that matters.
  [[nodiscard]] std::optional<Need> need(bool above_chance) const {
    const std::optional<std::size_t> other = above_chance ? rival() : std::nullopt;
    const Sample deltas = other ? gap(finalists().front(), *other) : lead_over_chance(0);
    if (deltas.size() == 0) return std::nullopt;
    const double deviation =
        deltas.variance() > 0 ? std::sqrt(deltas.variance()) : kGuessingDeviation;
    const double pairs_in_cluster =
        static_cast<double>(deltas.size()) / static_cast<double>(deltas.sums().size());
    Need need{.gap = std::max(std::floor(deltas.mean() * 100) / 100, kLeastGap)};
    // These pairs did not show it, so the answer is more than they are.
    const std::size_t clusters =
        std::max(pairs_to_detect(need.gap, deviation, other ? comparisons() : eligible_),
                 deltas.sums().size() * 3 / 2);
    const double pairs = static_cast<double>(clusters) * pairs_in_cluster;
    const double step = std::pow(10, std::max(1.0, std::floor(std::log10(pairs)) - 1));
    need.pairs = static_cast<std::size_t>(std::ceil(pairs / step) * step);
    return need;
  }

  Verdict& verdict_;
  std::vector<Standing>& board_;
  Policy policy_;
  std::size_t eligible_;
  Series chance_;
  std::vector<Series> accuracy_;
};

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

std::optional<Bar> bar_of(const Row& row) {
  const Counts counts = count(row, Policy::Strict);
  if (mostly_failed(row)) return Bar::Failures;
  if (counts.pending > counts.positives + counts.negatives) return Bar::Unfinished;
  const std::string& level = row.experiment.level;
  if (row.auditor.can_read_names() && !level.empty() && level != "full") return Bar::Names;
  if (row.has_development_scores()) return Bar::Development;
  return std::nullopt;
}

std::vector<const Row*> contenders(const Results& results) {
  std::vector<const Row*> rows;
  const auto depth = [](const Row* row) { return sanitize::kLevels.find(row->experiment.level); };
  for (const std::vector<Row>* list : {&results.rows, &results.slither}) {
    for (const Row& row : *list) {
      if (!row.experiment.is_ranked()) continue;
      const auto same = std::ranges::find_if(rows, [&](const Row* other) {
        return row.auditor.is_tool && other->auditor.id == row.auditor.id && other->run == row.run;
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
      board.push_back({row, *accuracy, interval(*row, Metric::Accuracy, policy), bar_of(*row)});
    }
  }
  // A model that adds nothing to a tool's findings must not be ranked above that tool.
  std::ranges::stable_sort(board, std::greater{}, [](const Standing& standing) {
    return std::tuple(!standing.bar, standing.accuracy, standing.row->auditor.is_tool,
                      -standing.row->reliability.findings_per_case.value_or(0));
  });
  // A development score flatters a tool, so a model that beats even that one has shown something.
  const auto tool = std::ranges::find_if(board, [](const Standing& s) {
    return s.row->auditor.is_tool && s.bar.value_or(Bar::Development) == Bar::Development;
  });
  if (tool != board.end()) verdict.static_baseline = tool->row;

  if (results.has_pairs() && !board.empty()) Contest(verdict, policy).decide();
  std::vector<const Row*> tied;
  for (const Standing& standing : board) {
    if (standing.tied_for_best && !standing.is_noisier) tied.push_back(standing.row);
  }
  verdict.cheapest = least(tied, Metric::Cost, policy);
  verdict.fastest = least(tied, Metric::Seconds, policy);
  put_into_words(results, policy, verdict);
  return verdict;
}

}  // namespace solassay::bench::score
