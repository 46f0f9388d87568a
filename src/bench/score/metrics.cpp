#include "bench/score/metrics.h"

#include <algorithm>

namespace solassay::bench::score {
namespace {

Ratio ratio(std::size_t part, std::size_t whole) {
  if (whole == 0) return std::nullopt;
  return static_cast<double>(part) / static_cast<double>(whole);
}

bool is_void(const FileResult& file, Policy policy) {
  return policy == Policy::Strict && is_failure(file.outcome);
}

void add_answer(Counts& counts, const FileResult& file, bool positive, Policy policy) {
  ++(positive ? counts.positives : counts.negatives);
  if (is_failure(file.outcome)) ++counts.failed;
  if (is_void(file, policy)) return;
  ++(file.flagged ? (positive ? counts.tp : counts.fp) : (positive ? counts.fn : counts.tn));
}

void add_pair(Counts& counts, const Row& row, std::size_t pair, Policy policy) {
  for (const bool positive : {true, false}) {
    for (const FileResult& file : row.of(pair, positive)) {
      if (file.outcome == Outcome::Pending) {
        counts.pending += file.exists ? 1 : 0;
        continue;
      }
      if (!row.of(pair, false).front().exists) {
        ++counts.unpaired_positives;
        counts.unpaired_tp += file.flagged ? 1 : 0;
      }
      add_answer(counts, file, positive, policy);
    }
  }
}

// The counts of the pairs that have both sides.
Counts paired(Counts counts) {
  counts.tp -= counts.unpaired_tp;
  counts.positives -= counts.unpaired_positives;
  return counts;
}

bool ever_flags(const Row& row, std::size_t pair) {
  return std::ranges::any_of(row.of(pair, true), &FileResult::flagged);
}

std::optional<double> file_value(const Row& row, const FileResult& file, bool positive,
                                 Metric metric, Policy policy) {
  if (file.outcome == Outcome::Pending) return std::nullopt;
  switch (metric) {
    case Metric::Accuracy:
      return !is_void(file, policy) && file.flagged == positive;
    case Metric::Recall:
    case Metric::Fpr:
      return file.flagged;
    case Metric::Seconds:
      return file.seconds;
    case Metric::InvalidShare:
      return file.outcome == Outcome::Invalid || file.outcome == Outcome::Truncated;
    case Metric::PersistentFailures:
      return file.outcome == Outcome::Error || file.outcome == Outcome::Timeout;
    case Metric::Cost:
      return row.reliability.cost ? std::optional(file.cost) : std::nullopt;
    case Metric::Echoes:
      return file.echo ? ratio(file.echo->repeated, file.echo->planted) : std::nullopt;
    case Metric::Findings:
      return file.outcome == Outcome::Answered ? Ratio(file.detections) : std::nullopt;
    case Metric::SlitherMatches:
      break;
  }
  return file.slither_matches;
}

std::optional<double> side_value(const Row& row, std::size_t pair, bool positive, Metric metric,
                                 Policy policy) {
  double sum = 0;
  double known = 0;
  for (const FileResult& file : row.of(pair, positive)) {
    const auto value = file_value(row, file, positive, metric, policy);
    sum += value.value_or(0);
    known += value ? 1 : 0;
  }
  return known == 0 ? std::nullopt : std::optional(sum / known);
}

}  // namespace

Counts count(const Row& row, Policy policy) {
  Counts counts = row.given.value_or(Counts{});
  for (std::size_t pair = 0; pair < row.pairs(); ++pair) add_pair(counts, row, pair, policy);
  return counts;
}

Counts count(const Row& row, Policy policy, const std::vector<std::size_t>& pairs) {
  Counts counts;
  for (const std::size_t pair : pairs) add_pair(counts, row, pair, policy);
  return counts;
}

Ratio recall(const Counts& counts) { return ratio(counts.tp, counts.positives); }
Ratio fpr(const Counts& counts) { return ratio(counts.fp, counts.negatives); }
Ratio precision(const Counts& counts) {
  return ratio(paired(counts).tp, paired(counts).tp + counts.fp);
}

// One division, so that equal scores are the same number however their counts add up.
Ratio balanced_accuracy(const Counts& counts) {
  const Counts both = paired(counts);
  return ratio((both.tp * both.negatives) + (both.tn * both.positives),
               2 * both.positives * both.negatives);
}

Ratio f_score(const Counts& counts, double beta) {
  const Counts both = paired(counts);
  if (both.positives == 0) return std::nullopt;
  const double weight = beta * beta;
  return (1 + weight) * static_cast<double>(both.tp) /
         ((weight * static_cast<double>(both.positives)) + static_cast<double>(both.tp + both.fp));
}

Ratio cost_per_true_bug(const Row& row) {
  const std::size_t found = count(row, Policy::Strict).tp;
  if (found == 0 || !row.reliability.cost) return std::nullopt;
  return *row.reliability.cost / static_cast<double>(found);
}

Ratio findings_per_true_bug(const Row& row) {
  const std::optional<std::size_t> findings = row.reliability.findings;
  return findings ? ratio(*findings, count(row, Policy::Strict).tp) : std::nullopt;
}

bool mostly_failed(const Row& row) {
  const Counts counts = count(row, Policy::Strict);
  return 2 * counts.failed > counts.positives + counts.negatives;
}

Cause commonest_failure(const Row& row) {
  std::map<std::string, Cause> causes;
  Cause commonest;
  for (const FileResult& file : row.files) {
    if (!is_failure(file.outcome)) continue;
    const std::string text =
        kOutcomes[file.outcome] + ": " + file.problem.substr(0, file.problem.find('\n'));
    std::string kind = text;
    std::erase_if(kind, is_digit);
    Cause& cause = causes.try_emplace(kind, text).first->second;
    if (++cause.count > commonest.count) commonest = cause;
  }
  return commonest;
}

PairCounts count_pairs(const Row& row, Policy policy) {
  PairCounts counts;
  for (std::size_t pair = 0; pair < row.pairs(); ++pair) {
    for (std::size_t repeat = 0; repeat < row.repeats; ++repeat) {
      const FileResult& positive = row.of(pair, true)[repeat];
      const FileResult& negative = row.of(pair, false)[repeat];
      if (positive.outcome == Outcome::Pending || negative.outcome == Outcome::Pending) continue;
      if (is_void(positive, policy) || is_void(negative, policy)) {
        ++counts.failed;
      } else if (positive.flagged) {
        ++(negative.flagged ? counts.both_flagged : counts.both_right);
      } else {
        ++(negative.flagged ? counts.reversed : counts.both_cleared);
      }
    }
  }
  return counts;
}

Ratio flip_rate(const Row& row) {
  std::size_t repeated = 0;
  std::size_t flipped = 0;
  for (std::size_t first = 0; first < row.files.size(); first += row.repeats) {
    const auto repeats = std::span(row.files).subspan(first, row.repeats);
    const auto answered = std::ranges::count(repeats, Outcome::Answered, &FileResult::outcome);
    const auto flagged = std::ranges::count(repeats, true, &FileResult::flagged);
    if (answered < 2) continue;
    ++repeated;
    if (flagged != 0 && flagged != answered) ++flipped;
  }
  return ratio(flipped, repeated);
}

std::vector<std::size_t> unique_finds(const Results& results, const Row& row) {
  std::vector<const Row*> others;
  for (const Row& other : results.rows) {
    if (&other != &row && other.experiment.id == row.experiment.id && other.run == row.run)
      others.push_back(&other);
  }
  std::vector<std::size_t> pairs;
  for (std::size_t pair = 0; pair < row.pairs(); ++pair) {
    const auto flags = [&](const Row* other) { return ever_flags(*other, pair); };
    if (ever_flags(row, pair) && std::ranges::none_of(others, flags)) pairs.push_back(pair);
  }
  return pairs;
}

std::optional<double> pair_value(const Row& row, std::size_t pair, Metric metric, Policy policy) {
  const auto positive = side_value(row, pair, true, metric, policy);
  if (!row.of(pair, false).front().exists)
    return metric == Metric::Accuracy || metric == Metric::Fpr ? std::nullopt : positive;
  const auto negative = side_value(row, pair, false, metric, policy);
  if (!positive || !negative) return std::nullopt;
  if (metric == Metric::Recall) return positive;
  if (metric == Metric::Fpr) return negative;
  return (*positive + *negative) / 2;
}

Sample pair_values(const Row& row, Metric metric, Policy policy) {
  Sample values;
  for (std::size_t pair = 0; pair < row.pairs(); ++pair) {
    if (const auto value = pair_value(row, pair, metric, policy))
      values.add(row.cluster(pair), *value);
  }
  return values;
}

std::optional<double> row_value(const Row& row, Metric metric, Policy policy) {
  const Counts counts = count(row, policy);
  const std::size_t files = counts.positives + counts.negatives;
  const Reliability& sum = row.reliability;
  const auto share = [&](std::optional<std::size_t> some, std::optional<std::size_t> more) {
    return some || more ? ratio(some.value_or(0) + more.value_or(0), files) : std::nullopt;
  };
  switch (metric) {
    case Metric::Accuracy:
      return balanced_accuracy(counts);
    case Metric::Recall:
      return recall(counts);
    case Metric::Fpr:
      return fpr(counts);
    case Metric::Seconds:
      return sum.mean_ms ? Ratio(*sum.mean_ms / 1000) : std::nullopt;
    case Metric::InvalidShare:
      return share(sum.invalid, sum.truncated);
    case Metric::PersistentFailures:
      return share(sum.errors, sum.timeouts);
    case Metric::SlitherMatches:
      return share(sum.slither_matches, std::nullopt);
    case Metric::Findings:
      return sum.findings_per_case;
    case Metric::Cost:
    case Metric::Echoes:
      break;
  }
  const Sample values = pair_values(row, metric, policy);
  return values.size() == 0 ? std::nullopt : Ratio(values.mean());
}

std::optional<Interval> interval(const Row& row, Metric metric, Policy policy) {
  const Counts counts = count(row, policy);
  const bool is_share = metric == Metric::Recall || metric == Metric::Fpr;
  if (is_share && row.repeats == 1 && row.clusters.empty())
    return metric == Metric::Recall ? wilson(counts.tp, counts.positives)
                                    : wilson(counts.fp, counts.negatives);
  const Sample values = pair_values(row, metric, policy);
  // Every resample of all hits, or of none, is the same, and would claim certainty.
  const std::size_t units = values.sums().size();
  const bool is_bounded = metric == Metric::Accuracy || (is_share && !row.clusters.empty());
  if (is_bounded && units > 0 && (values.mean() == 0 || values.mean() == 1))
    return wilson(values.mean() == 0 ? 0 : units, units);
  return bootstrap_mean(values);
}

Echo total_echo(const Row& row) {
  Echo sum;
  for (const FileResult& file : row.files) {
    const Echo echo = file.echo.value_or(Echo{});
    sum = {sum.planted + echo.planted, sum.repeated + echo.repeated,
           sum.unprompted + echo.unprompted};
  }
  return sum;
}

Row constant_row(const Row& like, bool flags) {
  const std::size_t pairs = like.given ? like.given->positives : like.pairs();
  Row row{.auditor = {.id = flags ? "always-yes" : "always-no", .is_tool = true},
          .files = std::vector<FileResult>(pairs * 2, {Outcome::Answered, flags}),
          .clusters = like.clusters};
  for (std::size_t pair = 0; pair < like.pairs(); ++pair) {
    if (!like.of(pair, false).front().exists) row.files[row.index(pair, false)] = {.exists = false};
  }
  return row;
}

Row union_row(const Row& model, const Row& tool) {
  Row both = model;
  for (std::size_t i = 0; i < both.files.size(); ++i) {
    FileResult& file = both.files[i];
    const FileResult& other = tool.files[i / model.repeats];
    file.flagged = file.flagged || other.flagged;
    if (file.outcome == Outcome::Pending || other.outcome == Outcome::Pending) {
      file = {.exists = file.exists};
    } else if (file.flagged) {
      file.outcome = Outcome::Answered;
    } else if (is_failure(other.outcome)) {
      file.outcome = other.outcome;
    }
  }
  return both;
}

}  // namespace solassay::bench::score
