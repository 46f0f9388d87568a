#include "bench/score/verdict.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <algorithm>
#include <random>

#include "base/embedded.h"

namespace solassay::bench::score {
namespace {

constexpr std::size_t kPairs = 88;

Results empty_results() {
  Results results{.taxonomy = Taxonomy(embedded("taxonomy.toml"))};
  results.design.pairs.resize(kPairs, {.defect = "1A"});
  return results;
}

// Each auditor is right about a file with the chance of its skill, more on easy pairs and less on
// hard ones. Most of its repeats copy the first, as they do at temperature 0.
// So do the mutants of one function. Each auditor also has up to four other findings a case.
void simulate(Results& results, const std::vector<double>& skills, std::size_t repeats,
              std::mt19937& random, std::size_t cluster_size = 1) {
  std::uniform_real_distribution<double> chance;
  std::vector<double> ease(kPairs);
  for (double& value : ease) value = (chance(random) - 0.5) * 0.4;
  results.rows.clear();
  for (const double skill : skills) {
    Row row{.auditor = {.id = fmt::format("auditor {}", results.rows.size())},
            .experiment = {.id = "2"},
            .repeats = repeats};
    for (std::size_t file = 0; file < kPairs * 2; ++file) {
      bool right = false;
      for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
        if (repeat == 0 || chance(random) < 0.2) right = chance(random) < skill + ease[file / 2];
        row.files.push_back({.outcome = Outcome::Answered, .flagged = right == (file % 2 == 0)});
        FileResult& result = row.files.back();
        result.detections = (result.flagged ? 1 : 0) + static_cast<std::uint32_t>(random() % 5);
        if (file / 2 % cluster_size != 0 && chance(random) < 0.8)
          result = row.files[row.files.size() - 1 - (2 * repeats)];
      }
    }
    for (std::size_t pair = 0; cluster_size > 1 && pair < kPairs; ++pair)
      row.clusters.push_back(pair - (pair % cluster_size));
    results.rows.push_back(std::move(row));
  }
}

double share_with_a_winner(const std::vector<double>& skills, std::size_t repeats, int trials,
                           std::size_t cluster_size = 1) {
  Results results = empty_results();
  std::mt19937 random(static_cast<unsigned>(skills.size() + repeats));
  int winners = 0;
  for (int trial = 0; trial < trials; ++trial) {
    simulate(results, skills, repeats, random, cluster_size);
    winners += decide(results, Policy::Strict).recommended != nullptr ? 1 : 0;
  }
  const double share = static_cast<double>(winners) / trials;
  fmt::print("{} auditors, {} repeats, clusters of {}: a winner in {} of {} studies\n",
             skills.size(), repeats, cluster_size, winners, trials);
  return share;
}

TEST(Verdict, TwoEqualAuditorsRarelyGiveAWinner) {
  EXPECT_LE(share_with_a_winner({0.7, 0.7}, 1, 1000), 0.055);
}

TEST(Verdict, SixEqualAuditorsRarelyGiveAWinner) {
  EXPECT_LE(share_with_a_winner(std::vector(6, 0.7), 1, 200), 0.055);
}

TEST(Verdict, RepeatsAreNotTakenForMorePairs) {
  EXPECT_LE(share_with_a_winner({0.7, 0.7}, 5, 1000), 0.06);
}

TEST(Verdict, MutantsOfOneFunctionAreNotTakenForIndependentPairs) {
  EXPECT_LE(share_with_a_winner({0.8, 0.8}, 1, 1000, 4), 0.055);
}

TEST(Verdict, AmongGuessersRarelyOneBeatsChance) {
  Results results = empty_results();
  std::mt19937 random(kPairs);
  int fooled = 0;
  for (int trial = 0; trial < 200; ++trial) {
    simulate(results, {0.5, 0.5, 0.5}, 1, random);
    const Verdict verdict = decide(results, Policy::Strict);
    fooled += std::ranges::any_of(verdict.leaderboard, &Standing::beats_chance) ? 1 : 0;
  }
  EXPECT_LE(fooled, 10);
}

TEST(Verdict, TheStatedGapIsFoundFourTimesInFive) {
  Results results = empty_results();
  std::mt19937 random(kPairs);
  double gap = 0;
  for (int trial = 0; trial < 20; ++trial) {
    simulate(results, {0.7, 0.7}, 1, random);
    gap += decide(results, Policy::Strict).detectable_gap.value_or(0) / 20;
  }
  EXPECT_NEAR(share_with_a_winner({0.7 + (gap / 2), 0.7 - (gap / 2)}, 1, 400), 0.8, 0.06);
}

TEST(CloseMatches, CountOnlyInTheDirectionOfTheStudy) {
  const Taxonomy taxonomy(embedded("taxonomy.toml"));
  std::set<std::string> matches;
  for (const Defect& defect : taxonomy.defects()) {
    for (const std::string& id : accepted_ids({.defect = defect.id}, taxonomy)) {
      if (id != defect.id) matches.insert(fmt::format("{} for {}", id, defect.id));
    }
  }
  EXPECT_EQ(taxonomy.defects().size(), 63U);
  EXPECT_EQ(matches, (std::set<std::string>{"1E for 1B", "1B for 1E", "5B for 5A", "5A for 5B",
                                            "5D for 5C", "5C for 5D", "1A for 8K"}));
}

}  // namespace
}  // namespace solassay::bench::score
