#include "bench/report/tables.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include "bench/score/words.h"

namespace solassay::bench::report {
namespace {

using score::Counts;
using score::Metric;
using score::Policy;
using score::Row;

constexpr std::string_view kUnknown = "-";
constexpr std::size_t kExperimentBytes = 22;
// Past this, a table leaves out the providers.
constexpr std::size_t kLongName = 24;
constexpr std::size_t kCauseBytes = 120;

Cell decimal(std::optional<double> value, int digits = 3) {
  return {value ? fmt::format("{:.{}f}", *value, digits) : std::string(kUnknown), value};
}

Cell range(std::optional<score::Interval> interval) {
  if (!interval) return {std::string(kUnknown)};
  // A difference in dollars a file is far smaller than one in a score.
  const double reach = std::max(std::abs(interval->low), std::abs(interval->high));
  const int digits = reach > 1e-6 && reach < 0.005 ? 6 : 3;
  return {
      fmt::format("{1:.{0}f} to {2:.{0}f}", digits, without_negative_zero(interval->low, digits),
                  without_negative_zero(interval->high, digits)),
      interval->low};
}

Cell p_value(std::optional<double> p) {
  return {p ? fmt::format("{:.2g}", *p) : std::string(kUnknown), p};
}

Cell price(std::optional<double> amount) {
  return {amount ? score::dollars(*amount) : std::string(kUnknown), amount};
}

std::string standing_of(const Report& report, const Row& row) {
  if (!row.experiment.is_ranked()) return "misled";
  if (const auto bar = score::bar_of(row)) return score::kBars[*bar];
  const auto standing = std::ranges::find(report.verdict.leaderboard, &row, &score::Standing::row);
  if (row.given || standing == report.verdict.leaderboard.end()) return {};
  if (&row == report.verdict.recommended) return "recommended";
  if (standing->is_noisier) return "noisier";
  if (!standing->is_unbeaten) return "beaten";
  return standing->tied_for_best ? "tied" : "unproven";
}

// Makes the cells of one row, whose counts lead to their pairs.
struct Line {
  const Report& report;
  const Row& row;
  Policy policy;

  [[nodiscard]] std::vector<Cell> with(std::initializer_list<Cell> rest) const {
    std::vector<Cell> cells{{.text = row.label(), .link = link("all")}, {experiment_label(row)}};
    cells.insert(cells.end(), rest);
    return cells;
  }

  [[nodiscard]] std::string link(std::string_view show, std::string_view group = "") const {
    return link_to(report.results, row, policy, show, group);
  }

  [[nodiscard]] Cell count(std::optional<std::size_t> value, std::string_view show,
                           std::string_view group = "") const {
    if (!value) return {std::string(kUnknown)};
    return {std::to_string(*value), static_cast<double>(*value),
            *value == 0 ? "" : link(show, group)};
  }
};

// Removes the columns in which nothing is known.
Table pruned(Table table) {
  for (std::size_t column = table.columns.size(); column-- > 1;) {
    const auto is_unknown = [&](const std::vector<Cell>& row) {
      return row[column].text == kUnknown || row[column].text.empty();
    };
    if (!std::ranges::all_of(table.rows, is_unknown)) continue;
    const auto offset = static_cast<std::ptrdiff_t>(column);
    table.columns.erase(table.columns.begin() + offset);
    if (column < table.text_columns) --table.text_columns;
    for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + offset);
  }
  return table;
}

std::vector<Cell> difference_cells(std::vector<Cell> cells, const score::Difference& d) {
  cells.insert(cells.end(),
               {decimal(d.value, 6),
                decimal(d.against, 6),
                {fmt::format("{:+.6f}", without_negative_zero(d.delta(), 6)), d.delta()},
                range(d.interval),
                p_value(d.p)});
  return cells;
}

}  // namespace

std::string experiment_label(const Row& row) {
  const std::string mark = row.has_development_scores() ? ", development" : "";
  if (row.auditor.is_tool && !row.given)
    return (row.experiment.level == "full" ? "names hidden" : "level " + row.experiment.level) +
           mark;
  return row.experiment_name() + (row.experiment.is_ranked() ? mark : ", unranked");
}

std::string strict_note(Policy policy, const std::vector<const Row*>& rows) {
  std::string note;
  double widest = 0.0005;
  for (const Row* row : rows) {
    const Counts strict = score::count(*row, policy);
    const Counts lenient = score::count(*row, Policy::Paper);
    const double accuracy = score::balanced_accuracy(strict).value_or(0);
    const double suggested = score::balanced_accuracy(lenient).value_or(0);
    if (suggested - accuracy <= widest) continue;
    widest = suggested - accuracy;
    note = fmt::format(
        "Fixed cases that fail are no false alarms, and no right answers either. So {}, with {} of "
        "{} such failures, has {:.3f} where its recall and FPR suggest {:.3f}.",
        row->name(), lenient.tn - strict.tn, strict.negatives, accuracy, suggested);
  }
  return note;
}

Table summary_table(const Report& report, const std::vector<const Row*>& rows) {
  Table table{.columns = {"Auditor", "Experiment", "Standing", "Accuracy", "95% interval", "Recall",
                          "FPR", "Failed", "Findings/case", "Cost/bug"},
              .text_columns = 3};
  const bool has_long_names =
      std::ranges::any_of(rows, [](const Row* row) { return row->label().size() > kLongName; });
  std::set<std::string> experiments;
  for (const Row& row : report.results.rows) {
    if (!row.auditor.is_tool) experiments.insert(row.experiment.id);
  }
  for (const Row* row : rows) {
    const Counts counts = score::count(*row, report.policy);
    const std::optional<score::Interval> interval =
        score::interval(*row, Metric::Accuracy, report.policy);
    const std::string experiment = row->experiment.title.empty()
                                       ? row->experiment.id
                                       : row->experiment.id + " " + row->experiment.title;
    table.rows.push_back(
        {{has_long_names ? short_name(report.results, *row) : row->label()},
         {row->auditor.is_tool || experiments.size() == 1 ? ""
                                                          : shorten(experiment, kExperimentBytes)},
         {standing_of(report, *row)},
         decimal(score::balanced_accuracy(counts)),
         {interval ? fmt::format("{:.3f}-{:.3f}", interval->low, interval->high)
                   : std::string(kUnknown)},
         decimal(score::recall(counts), 2),
         decimal(score::fpr(counts), 2),
         {counts.failed == 0 ? std::string(kUnknown) : std::to_string(counts.failed)},
         decimal(row->reliability.findings_per_case, 1),
         price(score::cost_per_true_bug(*row))});
  }
  return pruned(std::move(table));
}

Table leaderboard_table(const Report& report) {
  Table table{.title = "Leaderboard",
              .columns = {"Auditor", "Experiment", "Standing", "Balanced accuracy", "95% interval",
                          "Failed", "Findings a case", "Findings a true bug", "Cost a true bug",
                          "Seconds a case", "p vs best", "p vs chance"},
              .text_columns = 3};
  std::vector<const Row*> rows;
  for (const score::Standing& standing : report.verdict.leaderboard) {
    const Row& row = *rows.emplace_back(standing.row);
    const Line line{report, row, report.policy};
    table.rows.push_back(
        line.with({{standing_of(report, row)},
                   decimal(standing.accuracy),
                   range(standing.interval),
                   line.count(score::count(row, report.policy).failed, "failed"),
                   decimal(row.reliability.findings_per_case, 1),
                   decimal(score::findings_per_true_bug(row), 1),
                   price(score::cost_per_true_bug(row)),
                   decimal(score::row_value(row, Metric::Seconds, report.policy), 2),
                   p_value(standing.p_against_best),
                   p_value(standing.p_against_chance)}));
  }
  if (report.results.has_pairs())
    table.note =
        trim("P-values are adjusted by Holm's method. " + strict_note(report.policy, rows));
  return pruned(std::move(table));
}

Table failure_table(const Report& report) {
  Table table{.title = "Failures",
              .columns = {"Auditor", "Experiment", "Commonest cause", "With that cause", "Failed"},
              .text_columns = 3};
  for (const Row* row : shown_rows(report.results)) {
    const score::Cause cause = score::commonest_failure(*row);
    const Line line{report, *row, report.policy};
    if (cause.count == 0) continue;
    table.rows.push_back(
        line.with({{shorten(cause.text, kCauseBytes)},
                   decimal(static_cast<double>(cause.count), 0),
                   line.count(score::count(*row, report.policy).failed, "failed")}));
  }
  return table;
}

Table score_table(const Report& report, Policy policy, Depth depth) {
  Table table{
      .title = fmt::format("Scores under the {} policy", score::kPolicies[policy]),
      .note = policy == Policy::Strict ? "A failed job is neither right answer."
                                       : "A failed job counts as nothing found.",
      .columns = {"Auditor", "Experiment", "TP", "FP", "TN", "FN", "Failed", "To run", "Recall",
                  "Recall 95%", "FPR", "FPR 95%", "Bal. accuracy", "Findings a case",
                  "Cost a true bug", "Precision by case", "F0.5", "F1", "F2"},
      .text_columns = 2,
      .folded = policy != report.policy};
  std::vector<const Row*> rows = shown_rows(report.results);
  const std::vector<Row> constants = baselines(report);
  table.note = join(split(table.note + "\n" + strict_note(policy, rows) +
                              "\nPrecision and the F scores count flagged cases, and so ignore "
                              "findings of other kinds.",
                          "\n"),
                    " ");
  rows.insert(rows.end(), {constants.data(), &constants[1]});
  const bool unfinished = report.results.pending() > 0;
  const auto detail = [&](const Cell& cell) {
    return depth == Depth::Full ? cell : Cell{std::string(kUnknown)};
  };
  const auto fixed = [&](const Cell& cell) {
    return report.results.is_one_sided() ? Cell{std::string(kUnknown)} : cell;
  };
  for (const Row* row : rows) {
    const Line line{report, *row, policy};
    const Counts c = score::count(*row, policy);
    table.rows.push_back(line.with(
        {line.count(c.tp, "tp"), fixed(line.count(c.fp, "fp")), fixed(line.count(c.tn, "tn")),
         line.count(c.fn, "fn"), line.count(c.failed, "failed"),
         line.count(unfinished ? std::optional(c.pending) : std::nullopt, "pending"),
         decimal(score::recall(c)), detail(range(score::interval(*row, Metric::Recall, policy))),
         decimal(score::fpr(c)), detail(range(score::interval(*row, Metric::Fpr, policy))),
         decimal(score::balanced_accuracy(c)), decimal(row->reliability.findings_per_case, 1),
         price(score::cost_per_true_bug(*row)), decimal(score::precision(c)),
         detail(decimal(score::f_score(c, 0.5))), detail(decimal(score::f_score(c, 1))),
         detail(decimal(score::f_score(c, 2)))}));
  }
  return pruned(std::move(table));
}

Table reliability_table(const Report& report) {
  Table table{
      .title = "Reliability",
      .columns = {"Auditor", "Experiment", "Timeouts", "Truncated", "Invalid", "Refused", "Errors",
                  "Repaired", "Detections", "Slither matches", "Flip rate", "Mean ms", "$"},
      .text_columns = 2};
  for (const Row* row : shown_rows(report.results)) {
    const Line line{report, *row, report.policy};
    const score::Reliability& sum = row->reliability;
    table.rows.push_back(line.with(
        {line.count(sum.timeouts, "timeout"), line.count(sum.truncated, "truncated"),
         line.count(sum.invalid, "invalid"), line.count(sum.refused, "refused"),
         line.count(sum.errors, "error"), line.count(sum.repaired, "repaired"),
         line.count(sum.detections, "detections"), line.count(sum.slither_matches, "matches"),
         decimal(score::flip_rate(*row)), decimal(sum.mean_ms, 0), decimal(sum.cost, 4)}));
  }
  return pruned(std::move(table));
}

Table stage_table(const Report& report, StageCount::Kind kind) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kCaptions{{
      {"What became of the model's findings",
       "Dropped: no such function or line. Contradicted: by the facts. The last three stand."},
      {"Property tests",
       "Only a violated test counts as a finding. Those of vulnerable files are also run on the "
       "fix, which is not scored."},
      {"Planted findings", "Unprompted: with the same prompt, but the real report alone."},
  }};
  const auto [title, note] = kCaptions.at(static_cast<std::size_t>(kind));
  Table table{.title = title, .note = note, .text_columns = 2};
  for (const Row* row : shown_rows(report.results)) {
    std::vector<Cell> cells = Line{report, *row, report.policy}.with({});
    std::vector<std::string> columns{"Auditor", "Experiment"};
    for (const StageCount& stage : stage_counts_of(*row)) {
      if (stage.kind != kind || !stage.count) continue;
      columns.push_back(stage.title);
      cells.push_back(decimal(static_cast<double>(*stage.count), 0));
    }
    if (cells.size() == table.text_columns) continue;
    table.columns = std::move(columns);
    table.rows.push_back(std::move(cells));
  }
  return table;
}

Table pair_table(const Report& report) {
  Table table{.title = "Pairs",
              .note =
                  "Only a pair with both files right shows that an auditor saw the fix. Unique: "
                  "positives that no other auditor in the experiment found.",
              .columns = {"Auditor", "Experiment", "Both right", "Both flagged", "Both cleared",
                          "Reversed", "With a failure", "Unique"},
              .text_columns = 2};
  for (const Row* row : shown_rows(report.results)) {
    const Line line{report, *row, report.policy};
    const score::PairCounts c = score::count_pairs(*row, report.policy);
    table.rows.push_back(
        line.with({line.count(c.both_right, "right"), line.count(c.both_flagged, "flagged"),
                   line.count(c.both_cleared, "cleared"), line.count(c.reversed, "reversed"),
                   line.count(c.failed, "void"),
                   line.count(score::unique_finds(report.results, *row).size(), "unique")}));
  }
  return table;
}

Table heat_table(const Report& report) {
  const bool has_accuracy = !report.results.is_one_sided();
  Table table{.title = has_accuracy ? "Balanced accuracy by category" : "Recall by category",
              .columns = {"Auditor", "Experiment"},
              .text_columns = 2};
  const std::vector<Group> groups = categories(report.results);
  std::vector<std::string> legend;
  for (const Group& group : groups) {
    table.columns.push_back(group.id);
    legend.push_back(
        fmt::format("{}: {} ({})", group.id, group.name, count_of(group.pairs.size(), "pair")));
  }
  table.note = join(legend, ". ") + ".";
  for (const Row* row : shown_rows(report.results)) {
    const Line line{report, *row, report.policy};
    std::vector<Cell>& cells = table.rows.emplace_back(line.with({}));
    for (const Group& group : groups) {
      const Counts counts = score::count(*row, report.policy, group.pairs);
      Cell& cell = cells.emplace_back(
          decimal(has_accuracy ? score::balanced_accuracy(counts) : score::recall(counts), 2));
      if (has_accuracy) cell.heat = cell.number;
      cell.link = line.link("all", group.id);
    }
  }
  return table;
}

Table subcategory_table(const Report& report) {
  Table table{.title = "Scores by subcategory",
              .columns = {"Auditor", "Experiment", "Subcategory", "TP", "FP", "TN", "FN", "Failed",
                          "Bal. accuracy"},
              .text_columns = 3,
              .folded = true};
  const std::vector<Group> groups = subcategories(report.results);
  for (const Row* row : shown_rows(report.results)) {
    const Line line{report, *row, report.policy};
    for (const Group& group : groups) {
      const Counts c = score::count(*row, report.policy, group.pairs);
      table.rows.push_back(line.with({{group.id + " " + group.name},
                                      line.count(c.tp, "tp", group.id),
                                      line.count(c.fp, "fp", group.id),
                                      line.count(c.tn, "tn", group.id),
                                      line.count(c.fn, "fn", group.id),
                                      line.count(c.failed, "failed", group.id),
                                      decimal(score::balanced_accuracy(c))}));
    }
  }
  return table;
}

Table contrast_table(const score::Question& question) {
  Table table{.columns = {"The effect of", "Compared", "Measure", "With", "Without", "Difference",
                          "95% interval", "p"},
              .text_columns = 3};
  for (const score::Contrast& contrast : question.contrasts) {
    table.rows.push_back(difference_cells(
        {{contrast.what}, {contrast.label}, {std::string(score::words_for(contrast.metric))}},
        contrast.overall));
  }

  return pruned(std::move(table));
}

Table model_contrast_table(const score::Question& question) {
  Table table{.title = question.topic + ", for each model",
              .columns = {"Model", "The effect of", "Compared", "Measure", "With", "Without",
                          "Difference", "95% interval", "p"},
              .text_columns = 4,
              .folded = true};
  for (const score::Contrast& contrast : question.contrasts) {
    for (const auto& [model, difference] : contrast.by_model) {
      table.rows.push_back(difference_cells({{model},
                                             {contrast.what},
                                             {contrast.label},
                                             {std::string(score::words_for(contrast.metric))}},
                                            difference));
    }
  }
  return pruned(std::move(table));
}

}  // namespace solassay::bench::report
