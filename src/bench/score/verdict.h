#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/score/metrics.h"

namespace solassay::bench::score {

// P-values are adjusted by Holm's method: against chance over all rows, and between rows over all
// pairs of rows, since the best is only known afterwards.
struct Standing {
  const Row* row = nullptr;
  double accuracy = 0;
  std::optional<Interval> interval;
  std::optional<double> p_against_best;
  std::optional<double> p_against_chance;
  bool tied_for_best = false;
  bool beats_chance = false;
  bool beats_static = false;
};

struct Verdict {
  std::vector<Standing> leaderboard;  // Best first. A tool appears once.
  const Row* winner = nullptr;        // It beats chance and every other.
  const Row* static_baseline = nullptr;
  const Row* cheapest = nullptr;  // Of those tied for best, if one of them beats chance.
  const Row* fastest = nullptr;
  std::optional<double> detectable_gap;
  std::string headline;
  std::vector<std::string> remarks;
};

// The rows that may be ranked. A tool ignores prompts, so it stands once, at its most thorough
// level.
std::vector<const Row*> contenders(const Results& results);

Verdict decide(const Results& results, Policy policy);

// Writes the headline and the remarks from the rest.
void put_into_words(const Results& results, Policy policy, Verdict& verdict);

}  // namespace solassay::bench::score
