#include <fmt/core.h>
#include <algorithm>
#include <ranges>

#include <functional>
#include <set>
#include "bench/score/verdict.h"
#include "bench/score/words.h"

namespace solassay::bench::score {
namespace {

constexpr std::size_t kMostNamed = 4;
// A share of failed jobs that can move a score by more than the least gap that matters.
constexpr double kNotableFailures = 0.05;

std::string score_of(const Standing& standing) {
  std::string text = fmt::format("{:.3f}", standing.accuracy);
  if (!standing.interval) return text;
  return text + fmt::format(" (95% interval {:.3f} to {:.3f})", standing.interval->low,
                            standing.interval->high);
}

// Where all rows have one experiment, the auditor's name is enough.
bool has_one_experiment(const Verdict& verdict) {
  std::set<std::string> ids;
  for (const Standing& standing : verdict.leaderboard) {
    if (!standing.row->auditor.is_tool) ids.insert(standing.row->experiment.id);
  }
  return ids.size() <= 1;
}

std::string failures_of(const Row& row) {
  const Counts counts = count(row, Policy::Strict);
  return fmt::format("{} of {}", counts.failed,
                     count_of(counts.positives + counts.negatives, "case"));
}

class Writer {
 public:
  Writer(const Results& results, Policy policy, Verdict& verdict)
      : results_(results),
        policy_(policy),
        verdict_(verdict),
        board_(verdict.leaderboard),
        is_short_(has_one_experiment(verdict)) {}

  void write() {
    const auto chosen = std::ranges::find(board_, verdict_.recommended, &Standing::row);
    if (chosen != board_.end()) {
      recommend(*chosen);
    } else if (board_.front().bar) {
      verdict_.headline = "No recommendation: no row of this run is a fair test.";
    } else if (std::ranges::any_of(board_, &Standing::tied_for_best)) {
      describe_tie();
    } else {
      describe_chance();
    }
    describe_bars();
    describe_failures();
    describe_baseline();
    if (chosen != board_.end() && verdict_.winner == nullptr && verdict_.detectable_gap &&
        board_.size() > 1 && !board_[1].bar)
      say(fmt::format("These {} would miss a gap under about {:.2f}.", pairs(),
                      *verdict_.detectable_gap));
  }

 private:
  void say(std::string remark) { verdict_.remarks.push_back(std::move(remark)); }
  [[nodiscard]] std::string pairs() const { return count_of(results_.design.pairs.size(), "pair"); }
  [[nodiscard]] std::string name(const Row& row) const {
    return is_short_ ? row.label() : row.name();
  }

  // Each auditor once.
  template <class Holds>
  [[nodiscard]] std::vector<std::string> auditors_where(const Holds& holds) const {
    std::vector<std::string> names;
    for (const Standing& standing : board_) {
      if (std::invoke(holds, standing) && std::ranges::count(names, standing.row->label()) == 0)
        names.push_back(standing.row->label());
    }
    return names;
  }

  [[nodiscard]] std::string need() const {
    return verdict_.need ? fmt::format(" About {} pairs could show a gap of {:.2f}.",
                                       verdict_.need->pairs, verdict_.need->gap)
                         : "";
  }

  // How good, how sure, how noisy and at what price. `subject` ends before the verb.
  void describe_row(const std::string& subject, const Standing& standing) {
    const Row& row = *standing.row;
    const Counts counts = count(row, policy_);
    const auto share = [&](std::size_t part, std::size_t whole, std::string_view noun) {
      if (row.repeats == 1) return fmt::format("{} of {}", part, count_of(whole, noun));
      return fmt::format("{:.0f}% of {}s",
                         100 * static_cast<double>(part) / static_cast<double>(whole), noun);
    };
    say(fmt::format("{} finds {} and flags {}: balanced accuracy {}.", subject,
                    share(counts.tp, counts.positives, "bug"),
                    share(counts.fp, counts.negatives, "fixed case"), score_of(standing)));
    std::vector<std::string> costs;
    if (const Ratio findings = row.reliability.findings_per_case)
      costs.push_back(fmt::format("gives {:.1f} findings a case", *findings));
    if (const Ratio seconds = row_value(row, Metric::Seconds, policy_))
      costs.push_back(fmt::format("takes {} a case", seconds_text(*seconds)));
    if (!row.reliability.cost || *row.reliability.cost == 0) {
      costs.emplace_back(row.reliability.cost ? "is not billed" : "has no known price");
    } else if (const Ratio price = cost_per_true_bug(row)) {
      costs.push_back(fmt::format("costs {} for each true bug", dollars(*price)));
    }
    say(fmt::format("It {}.", list_of(costs, costs.size())));
  }

  void recommend(const Standing& chosen) {
    const std::string& id = chosen.row->auditor.id;
    const auto is_rival = [&](const Standing& s) { return !s.bar && s.row->auditor.id != id; };
    const std::vector<std::string> noisier =
        auditors_where([&](const Standing& s) { return is_rival(s) && s.is_noisier; });
    const char* reason = "It beats chance, and is the only auditor here that was fairly tested.";
    if (!noisier.empty()) {
      reason = "No other is shown to be more accurate, and it is far less noisy.";
    } else if (std::ranges::any_of(board_, is_rival)) {
      reason = "It beats chance and every other auditor that was fairly tested.";
    }
    verdict_.headline = fmt::format("Use {}.", chosen.row->name());
    say(reason);
    describe_row("It", chosen);
    describe_noisier(noisier);
    std::vector<std::string> others;
    for (const Standing& s : board_) {
      if (&s == &chosen || s.row->auditor.id != id || !s.tied_for_best || s.is_noisier) continue;
      others.push_back(s.row->run == chosen.row->run ? s.row->experiment_name()
                                                     : "the run " + s.row->run_name);
    }
    if (!others.empty()) say(fmt::format("It may do as well in {}.", list_of(others, kMostNamed)));
  }

  void describe_noisier(const std::vector<std::string>& names) {
    std::vector<std::string> entries;
    for (const std::string& label : names) {
      const auto noisy = std::ranges::find_if(
          board_, [&](const Standing& s) { return s.is_noisier && s.row->label() == label; });
      entries.push_back(fmt::format("{} ({:.1f} findings a case)", label,
                                    noisy->row->reliability.findings_per_case.value_or(0)));
    }
    if (!entries.empty()) say(fmt::format("Noise rules out {}.", list_of(entries, kMostNamed)));
  }

  void describe_tie() {
    const auto is_finalist = [](const Standing& s) { return s.is_unbeaten && !s.is_noisier; };
    const auto is_tied = [](const Standing& s) { return s.tied_for_best && !s.is_noisier; };
    const std::vector<std::string> finalists = auditors_where(is_finalist);
    const std::vector<std::string> tied = auditors_where(is_tied);
    std::vector<std::string> behind = finalists;
    std::erase(behind, tied.front());
    verdict_.headline =
        tied.size() > 1
            ? fmt::format("No recommendation: these {} cannot tell {} apart.{}", pairs(),
                          list_of(tied, kMostNamed), need())
            : fmt::format(
                  "No recommendation: {} leads{}, but these {} are too few to be sure of it.{}",
                  tied.front(), behind.empty() ? "" : " " + list_of(behind, kMostNamed), pairs(),
                  need());
    const Standing& top = *std::ranges::find_if(board_, is_tied);
    describe_row(fmt::format("The highest of them, {},", name(*top.row)), top);
    describe_noisier(auditors_where([&](const Standing& s) {
      return s.is_noisier && std::ranges::count(finalists, s.row->label()) == 0;
    }));
    if (tied.size() > 1) describe_prices(is_tied);
  }

  template <class IsTied>
  void describe_prices(const IsTied& is_tied) {
    const bool billed = std::ranges::any_of(
        board_, [&](const Standing& s) { return is_tied(s) && s.row->reliability.cost > 0.0; });
    const bool unpriced = std::ranges::any_of(
        board_, [&](const Standing& s) { return is_tied(s) && !s.row->reliability.cost; });
    if (const Row* cheapest = verdict_.cheapest; billed && cheapest != nullptr) {
      say(fmt::format("The cheapest of them{} is {}, at {} for each true bug.",
                      unpriced ? " with a known price" : "", name(*cheapest),
                      dollars(cost_per_true_bug(*cheapest).value_or(0))));
    }
    if (const Row* fastest = verdict_.fastest) {
      say(fmt::format("The fastest is {}, at {} a case.", name(*fastest),
                      seconds_text(row_value(*fastest, Metric::Seconds, policy_).value_or(0))));
    }
  }

  // No row that can win beats chance by the adjusted test.
  void describe_chance() {
    const auto ahead = std::ranges::find_if(board_, [](const Standing& s) {
      return !s.bar && s.accuracy > 0.5 &&
             (!s.interval ||
              support_of(s.p_against_chance.value_or(1), s.interval, 0.5) != Support::None);
    });
    if (ahead == board_.end()) {
      const bool has_bars =
          std::ranges::any_of(board_, [](const Standing& s) { return s.bar.has_value(); });
      verdict_.headline =
          fmt::format("No recommendation: on these {}, no auditor {}is shown to beat chance.{}",
                      pairs(), has_bars ? "that was fairly tested " : "", need());
      describe_row(fmt::format("The highest, {},", name(*board_.front().row)), board_.front());
      return;
    }
    verdict_.headline = fmt::format(
        "No recommendation: {} looks better than chance, but these {} are too few to be sure.{}",
        name(*ahead->row), pairs(), need());
    describe_row("It", *ahead);
    say(fmt::format("The exact test, which allows for every row that was tried, gives p = {:.2g}.",
                    ahead->p_against_chance.value_or(1)));
  }

  [[nodiscard]] std::vector<std::string> rows_with(Bar bar) const {
    std::vector<std::string> names;
    for (const Standing& s : board_) {
      if (s.bar == bar)
        names.push_back(name(*s.row) +
                        (bar == Bar::Failures ? " (" + failures_of(*s.row) + ")" : ""));
    }
    return names;
  }

  void describe_bars() {
    if (const auto rows = rows_with(Bar::Failures); !rows.empty())
      say(fmt::format("Not ranked, since most jobs failed: {}.", list_of(rows, kMostNamed)));
    if (const auto rows = rows_with(Bar::Unfinished); !rows.empty())
      say(fmt::format("Not ranked, since most jobs are still to run: {}.",
                      list_of(rows, kMostNamed)));
    std::vector<std::string> hinted;
    for (const Standing& s : board_) {
      if (s.bar == Bar::Names && std::ranges::count(hinted, s.row->experiment.id) == 0)
        hinted.push_back(s.row->experiment.id);
    }
    if (!hinted.empty()) {
      say(fmt::format("Not ranked, since names can give the answer away: experiment{} {}.{}",
                      hinted.size() == 1 ? "" : "s", list_of(hinted, hinted.size()),
                      board_.front().bar ? " Experiment 2 hides them." : ""));
    }
    if (const auto rows = rows_with(Bar::Development); !rows.empty()) {
      say(
          fmt::format("Not ranked, since the native rules were developed on such pairs, and these "
                      "are development scores: {}.",
                      list_of(rows, kMostNamed)));
    }
  }

  // Of each auditor's best row.
  void describe_failures() {
    std::vector<std::string> rows;
    std::set<std::string> seen;
    for (const Standing& s : board_) {
      const Counts counts = count(*s.row, policy_);
      if (!s.bar && seen.insert(s.row->label()).second &&
          static_cast<double>(counts.failed) >=
              kNotableFailures * static_cast<double>(counts.positives + counts.negatives))
        rows.push_back(fmt::format("{} ({})", s.row->label(), failures_of(*s.row)));
    }
    if (rows.empty()) return;
    say(fmt::format("Failed jobs count as {} for {}.",
                    policy_ == Policy::Strict ? "wrong answers" : "nothing found",
                    list_of(rows, kMostNamed)));
  }

  void describe_baseline() {
    if (std::ranges::none_of(board_,
                             [](const Standing& s) { return !s.bar && !s.row->auditor.is_tool; }))
      return;
    if (verdict_.static_baseline == nullptr) {
      if (std::ranges::none_of(board_, [](const Standing& s) { return s.row->auditor.is_tool; }))
        say("No static baseline was run: add `--tool native` or `--tool slither` for one.");
      return;
    }
    const std::string better = list_of(auditors_where(&Standing::beats_static), kMostNamed);
    const std::string tool = verdict_.static_baseline->name();
    say(better.empty() ? fmt::format("No model is shown to beat the static baseline, {}.", tool)
                       : fmt::format("The static baseline, {}, is beaten by {}.", tool, better));
  }

  const Results& results_;
  Policy policy_;
  Verdict& verdict_;
  const std::vector<Standing>& board_;
  bool is_short_;
};

void describe_recall(const Results& results, Policy policy, Verdict& verdict) {
  verdict.headline =
      "No recommendation: with no fixed side, these cases show recall and noise, and cannot rank "
      "auditors.";
  std::vector<const Row*> rows = contenders(results);
  std::ranges::stable_sort(rows, std::greater{},
                           [&](const Row* row) { return recall(count(*row, policy)); });
  for (const Row* row : rows | std::views::take(kMostNamed)) {
    const Counts counts = count(*row, policy);
    const std::optional<double> noise = row->reliability.findings_per_case;
    const std::optional<Bar> bar = bar_of(*row);
    if (counts.positives == 0) continue;
    verdict.remarks.push_back(fmt::format(
        "{} finds {} of {}{}{}.", row->name(), counts.tp, count_of(counts.positives, "bug"),
        noise ? fmt::format(", among {:.1f} findings a case", *noise) : "",
        bar ? " (" + kBars[*bar] + ")" : ""));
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
    verdict.headline = "No recommendation: there is nothing to rank.";
    verdict.remarks.emplace_back(results.pending() > 0
                                     ? "Too few jobs have run."
                                     : "Experiments that mislead on purpose are never ranked.");
    return;
  }
  const Standing& top = verdict.leaderboard.front();
  if (!results.has_pairs()) {
    verdict.headline = "No recommendation: counts alone cannot tell which auditor is best.";
    verdict.remarks = {
        fmt::format("The highest balanced accuracy{} is that of {}: {}.",
                    top.bar || !verdict.leaderboard.back().bar ? "" : " in a fair test",
                    top.row->name(), score_of(top)),
        "Tests, intervals of accuracy and the strict policy need results for each pair, and are "
        "left out. These counts credit a failed job on a fixed contract as a true negative."};
    return;
  }

  Writer(results, policy, verdict).write();
  describe_hits(results.design, verdict);
  describe_pending(results, verdict);
}

}  // namespace solassay::bench::score
