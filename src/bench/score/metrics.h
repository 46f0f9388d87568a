#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bench/score/results.h"
#include "bench/score/statistics.h"

// What is measured of one row. A ratio with nothing under it is unknown, never zero.
namespace solassay::bench::score {

using Ratio = std::optional<double>;

Counts count(const Row& row, Policy policy);
Counts count(const Row& row, Policy policy, const std::vector<std::size_t>& pairs);

Ratio recall(const Counts& counts);
Ratio fpr(const Counts& counts);
Ratio precision(const Counts& counts);
Ratio balanced_accuracy(const Counts& counts);
Ratio f_score(const Counts& counts, double beta);

// What a person pays, and must read, for each bug that it finds.
Ratio cost_per_true_bug(const Row& row);
Ratio findings_per_true_bug(const Row& row);

// Whether over half of the jobs that have run failed. Its scores then say nothing of the auditor.
bool mostly_failed(const Row& row);

struct Cause {
  std::string text;
  std::size_t count = 0;
};

// Problems that differ only in their numbers are one.
Cause commonest_failure(const Row& row);

// Pairs, once for each repeat. Under `Strict`, one with a failed job is none of the first four.
struct PairCounts {
  std::size_t both_right = 0;
  std::size_t both_flagged = 0;
  std::size_t both_cleared = 0;
  std::size_t reversed = 0;
  std::size_t failed = 0;
};
PairCounts count_pairs(const Row& row, Policy policy);

// Of the files that were answered twice or more, the share whose verdict was not always the same.
Ratio flip_rate(const Row& row);

// The positives that it flags and no other auditor in its experiment does, in any repeat.
std::vector<std::size_t> unique_finds(const Results& results, const Row& row);

enum class Metric : std::uint8_t {
  Accuracy,
  Recall,
  Fpr,
  Seconds,
  InvalidShare,
  PersistentFailures,  // The share of errors and timeouts.
  Cost,
  SlitherMatches,
  Echoes,  // The share of planted findings that are given.
  Findings,
};
inline constexpr Names<Metric, 10> kMetrics{
    "metric",
    {"balanced_accuracy", "recall", "fpr", "seconds", "invalid_share", "persistent_failure_share",
     "cost", "slither_matches", "planted_share", "findings_per_case"}};

// The metric for a file, averaged over the pair's files and repeats. Unknown until both have run.
// A pair with no fixed side has no accuracy and no FPR.
std::optional<double> pair_value(const Row& row, std::size_t pair, Metric metric, Policy policy);
// The known ones.
Sample pair_values(const Row& row, Metric metric, Policy policy);
// The same from the row's totals, which a table of counts has too.
std::optional<double> row_value(const Row& row, Metric metric, Policy policy);

// Wilson's for recall or FPR on one repeat of independent pairs; otherwise a bootstrap.
std::optional<Interval> interval(const Row& row, Metric metric, Policy policy);

// The sums over a row's files.
Echo total_echo(const Row& row);

// An auditor that flags every file, or none. `like` has the pairs, or else counts of them.
Row constant_row(const Row& like, bool flags);
// Two auditors run apart: a file is flagged if either flags it.
Row union_row(const Row& model, const Row& tool);

}  // namespace solassay::bench::score
