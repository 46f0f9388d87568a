#include <fmt/core.h>
#include <algorithm>
#include <ranges>

#include "bench/score/verdict.h"

namespace solassay::bench::score {
namespace {

constexpr std::size_t kMostNamed = 5;

std::string score_of(const Standing& standing) {
  std::string text = fmt::format("balanced accuracy {:.3f}", standing.accuracy);
  if (!standing.interval) return text;
  return text + fmt::format(", 95% interval {:.3f} to {:.3f}", standing.interval->low,
                            standing.interval->high);
}

std::string names_where(const Verdict& verdict, bool Standing::* holds) {
  std::vector<std::string> names;
  for (const Standing& standing : verdict.leaderboard) {
    if (standing.*holds) names.push_back(standing.row->name());
  }
  if (names.size() > kMostNamed) {
    const std::size_t more = names.size() - kMostNamed + 1;
    names.resize(kMostNamed - 1);
    names.push_back(fmt::format("{} more", more));
  }
  if (names.size() < 2) return join(names, "");
  const std::string last = std::move(names.back());
  names.pop_back();
  return join(names, ", ") + " and " + last;
}

std::string tie_headline(const std::vector<Standing>& board) {
  const std::string& leader = board.front().row->auditor.id;
  const auto is_rival = [&](const Standing& s) { return s.row->auditor.id != leader; };
  const auto is_tied_rival = [&](const Standing& s) { return s.tied_for_best && is_rival(s); };
  const auto tied = std::ranges::count(board, true, &Standing::tied_for_best);
  if (std::ranges::any_of(board, is_tied_rival)) {
    return fmt::format("The data cannot tell which auditor is best: {} are tied.", tied);
  }
  return fmt::format(
      "The {} model is {}. The data cannot tell which of {} experiments suits it best.",
      std::ranges::any_of(board, is_rival) ? "best" : "only", leader, tied);
}

void describe_tie_breaks(Verdict& verdict, Policy policy) {
  const std::vector<Standing>& board = verdict.leaderboard;
  const auto may_cost = [](const Standing& s) {
    return s.tied_for_best && s.row->reliability.cost != 0.0;
  };
  const auto unpriced = [](const Standing& s) {
    return s.tied_for_best && !s.row->reliability.cost;
  };
  const auto name_least = [&](const Row* row, std::string_view word, Metric metric,
                              std::string_view unit) {
    if (row == nullptr) return;
    verdict.remarks.push_back(fmt::format("The {} of them is {}, at {:.3g} {} a file.", word,
                                          row->name(), row_value(*row, metric, policy).value_or(0),
                                          unit));
  };
  if (std::ranges::none_of(board, may_cost)) {
    verdict.remarks.emplace_back("None of them is billed.");
  } else {
    name_least(verdict.cheapest, "cheapest", Metric::Cost, "dollars");
  }
  name_least(verdict.fastest, "fastest", Metric::Seconds, "seconds");
  if (std::ranges::any_of(board, unpriced)) {
    verdict.remarks.emplace_back(verdict.cheapest == nullptr
                                     ? "Their prices are not known."
                                     : "Some have no known price, and may be cheaper.");
  }
}

void describe_lead(Verdict& verdict, Policy policy) {
  const std::vector<Standing>& board = verdict.leaderboard;
  const Standing& top = board.front();
  const std::string highest =
      fmt::format("The highest score is that of {}: {}.", top.row->name(), score_of(top));
  if (std::ranges::none_of(board, &Standing::beats_chance)) {
    verdict.headline = "No auditor beats chance on these pairs.";
    verdict.remarks.push_back(highest);
  } else if (board.size() == 1) {
    verdict.headline = fmt::format("The only auditor, {}, beats chance.", top.row->name());
    verdict.remarks.push_back(fmt::format("It has {}.", score_of(top)));
  } else if (verdict.winner != nullptr) {
    verdict.headline = fmt::format("The best auditor is {}.", top.row->name());
    verdict.remarks.push_back(
        fmt::format("It beats chance and every other, with {}.", score_of(top)));
  } else {
    verdict.headline = tie_headline(board);
    verdict.remarks.push_back(
        fmt::format("They are {}.", names_where(verdict, &Standing::tied_for_best)));
    verdict.remarks.push_back(highest);
    describe_tie_breaks(verdict, policy);
  }
}

void describe_baseline(Verdict& verdict) {
  for (const Standing& standing : verdict.leaderboard) {
    if (!standing.row->has_development_scores()) continue;
    verdict.remarks.push_back(
        fmt::format("The scores of {} are development scores: {} developed on pairs of this suite.",
                    standing.row->name(),
                    standing.row->auditor.is_tool ? "it was" : "the native rules in it were"));
  }
  const auto is_model = [](const Standing& s) { return !s.row->auditor.is_tool; };
  if (std::ranges::none_of(verdict.leaderboard, is_model)) return;
  if (verdict.static_baseline == nullptr) {
    verdict.remarks.emplace_back(
        "No static baseline was run: add `--tool native` or `--tool slither` for one.");
    return;
  }
  const std::string better = names_where(verdict, &Standing::beats_static);
  const std::string tool = verdict.static_baseline->name();
  verdict.remarks.push_back(
      better.empty() ? fmt::format("No model beats the static baseline, {}.", tool)
                     : fmt::format("The static baseline, {}, is beaten by {}.", tool, better));
}

void describe_recall(const Results& results, Policy policy, Verdict& verdict) {
  verdict.headline =
      "With no fixed side, these cases show recall and noise, and cannot rank auditors.";
  std::vector<const Row*> rows = contenders(results);
  std::ranges::stable_sort(rows, std::greater{},
                           [&](const Row* row) { return recall(count(*row, policy)); });
  for (const Row* row : rows | std::views::take(kMostNamed)) {
    const Counts counts = count(*row, policy);
    const std::optional<double> noise = row->reliability.findings_per_case;
    if (counts.positives == 0) continue;
    verdict.remarks.push_back(fmt::format(
        "{} finds {} of {}{}{}.", row->name(), counts.tp, count_of(counts.positives, "bug"),
        noise ? fmt::format(", among {:.1f} findings a case", *noise) : "",
        row->has_development_scores() ? " (a development score)" : ""));
  }
}

void describe_hits(const Design& design, Verdict& verdict) {
  const auto by_place = std::ranges::count_if(
      design.pairs, [&](const Pair& pair) { return pair.defect.empty() && design.judge.empty(); });
  if (by_place == 0) return;
  verdict.remarks.push_back(
      fmt::format("On {} with no subcategory, any finding at the place counts: add `--judge` to "
                  "ask whether it is the same bug.",
                  count_of(static_cast<std::size_t>(by_place), "pair")));
}

void describe_pending(const Results& results, Verdict& verdict) {
  if (const std::size_t pending = results.pending(); pending > 0) {
    verdict.headline = "Unfinished run. " + verdict.headline;
    verdict.remarks.push_back(
        fmt::format("Scores leave out {} still to run, and may change.", count_of(pending, "job")));
  }
}

}  // namespace

void put_into_words(const Results& results, Policy policy, Verdict& verdict) {
  if (results.is_one_sided()) {
    describe_recall(results, policy, verdict);
    describe_pending(results, verdict);
    return;
  }
  if (verdict.leaderboard.empty()) {
    verdict.headline = "There is nothing to rank.";
    verdict.remarks.emplace_back(results.pending() > 0
                                     ? "Too few jobs have run."
                                     : "Experiments that mislead on purpose are never ranked.");
    return;
  }
  const Standing& top = verdict.leaderboard.front();
  if (!results.has_pairs()) {
    verdict.headline = "Counts alone cannot tell which auditor is best.";
    verdict.remarks = {
        fmt::format("The highest score is that of {}: {}.", top.row->name(), score_of(top)),
        "Tests, intervals of accuracy and the strict policy need results for each pair, and are "
        "left out. These counts credit a failed job on a fixed contract as a true negative."};
    return;
  }

  describe_lead(verdict, policy);
  describe_baseline(verdict);
  describe_hits(results.design, verdict);
  if (!top.row->auditor.is_tool && top.row->experiment.level != "full") {
    verdict.remarks.push_back(fmt::format(
        "Experiment {} keeps names, which can give the answer away.", top.row->experiment.id));
  }
  const std::string pairs = count_of(results.design.pairs.size(), "pair");
  verdict.remarks.push_back(
      verdict.detectable_gap
          ? fmt::format(
                "The smallest gap in balanced accuracy that these {} can detect, four times "
                "in five, is about {:.2f}.",
                pairs, *verdict.detectable_gap)
          : "Too few pairs have run to detect any gap.");
  describe_pending(results, verdict);
}

}  // namespace solassay::bench::score
