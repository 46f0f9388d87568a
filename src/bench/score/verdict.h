#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/score/metrics.h"

namespace solassay::bench::score {

// Why a row is shown, and wins nothing.
enum class Bar : std::uint8_t { Failures, Unfinished, Names, Development };

inline constexpr Names<Bar, 4> kBars{"reason",
                                     {"mostly failed", "unfinished", "saw names", "development"}};

std::optional<Bar> bar_of(const Row& row);

// P-values are adjusted by Holm's method: against chance over the rows that can win, and between
// them over all pairs of rows, since the best is only known afterwards.
struct Standing {
  const Row* row = nullptr;
  double accuracy = 0;
  std::optional<Interval> interval;
  std::optional<Bar> bar;
  std::optional<double> p_against_best;
  std::optional<double> p_against_chance;
  bool is_unbeaten = false;    // It can win, and the best is not shown to beat it.
  bool tied_for_best = false;  // Unbeaten, by a best that beats chance, and not plainly below that.
  bool is_noisier = false;     // Unbeaten, but another such row has far fewer other findings.
  bool beats_chance = false;
  bool beats_static = false;
};

// What it would take to decide.
struct Need {
  double gap = 0;
  std::size_t pairs = 0;
};

struct Verdict {
  std::vector<Standing> leaderboard;  // Those that can win, then the rest; each from the best.
  const Row* winner = nullptr;        // It beats chance and every other.
  // The row to use: it beats chance, and every row of another auditor is beaten or noisier.
  const Row* recommended = nullptr;
  const Row* static_baseline = nullptr;
  const Row* cheapest = nullptr;  // Of those tied for best.
  const Row* fastest = nullptr;
  std::optional<double> detectable_gap;
  std::optional<Need> need;  // If more pairs could give a recommendation.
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
