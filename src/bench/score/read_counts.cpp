#include <fmt/core.h>
#include <algorithm>

#include "base/config.h"
#include "base/csv.h"
#include "base/embedded.h"
#include "bench/score/results.h"

namespace solassay::bench::score {
namespace {

// The study names a model that it ran both ways `X Local` and `X API`.
AuditorEntry auditor_named(const std::string& name) {
  constexpr std::string_view kLocal = " local";
  const bool local = lower(name).ends_with(kLocal);
  return {.id = name,
          .is_local = local,
          .cost_known = false,
          .twin = local ? name.substr(0, name.size() - kLocal.size()) + " API" : ""};
}

// A data frame may save experiment 1 as `1.0`.
std::string experiment_named(const std::string& cell) {
  const std::size_t point = cell.find_first_not_of("0123456789");
  const bool whole = point != 0 && point != std::string::npos &&
                     (cell[point] == '.' || cell[point] == ',') &&
                     cell.find_first_not_of('0', point + 1) == std::string::npos;
  return whole ? cell.substr(0, point) : cell;
}

Row read_row(const CsvTable& table, const CsvTable::Row& line) {
  const auto count = [&](std::string_view column) -> std::optional<std::size_t> {
    if (table.text(line, column).empty()) return std::nullopt;
    return table.count(line, column);
  };
  Counts counts{.tp = table.count(line, "tp"),
                .fp = table.count(line, "fp"),
                .tn = table.count(line, "tn"),
                .fn = table.count(line, "fn")};
  counts.positives = counts.tp + counts.fn;
  counts.negatives = counts.fp + counts.tn;
  if (counts.positives == 0 || counts.negatives == 0) {
    throw Error(line.where, "the row has no positives or no negatives",
                "correct its counts, or remove it");
  }
  Row row{.auditor = auditor_named(table.filled(line, "model")),
          .experiment = {.id = experiment_named(table.filled(line, "experiment"))},
          .reliability = {.timeouts = count("timeouts"),
                          .truncated = count("truncated"),
                          .invalid = count("invalid"),
                          .refused = count("refused"),
                          .errors = count("errors"),
                          .detections = count("detections"),
                          .slither_matches = count("slither_matches")}};
  if (!table.text(line, "mean_ms").empty()) row.reliability.mean_ms = table.amount(line, "mean_ms");
  if (!table.text(line, "findings_per_case").empty()) {
    row.reliability.findings_per_case = table.amount(line, "findings_per_case");
  } else if (const auto all = row.reliability.detections) {
    row.reliability.findings_per_case =
        static_cast<double>(*all) / static_cast<double>(counts.positives + counts.negatives);
  }
  // The study counts its errors among the invalid replies.
  counts.failed =
      count("failed").value_or(count("timeouts").value_or(0) +
                               std::max(count("invalid").value_or(0), count("errors").value_or(0)));
  row.given = counts;
  row.auditor.is_tool = lower(table.text(line, "kind")) == "tool";
  row.experiment.level = table.text(line, "level");
  row.reliability.findings = row.reliability.detections;
  // An experiment with a bundled id is taken for that one, as the questions take it.
  static const Config defaults = Config::parse(embedded("defaults.toml"));
  if (const Config* bundled = defaults.at("experiment").find(row.experiment.id)) {
    row.experiment.title = bundled->string_or("title", "");
    if (row.experiment.level.empty()) row.experiment.level = bundled->string_or("level", "");
  }
  return row;
}

}  // namespace

Results read_counts(const TextFile& file) {
  const CsvTable table(file, {"experiment", "model", "tp", "fp", "tn", "fn"});
  Results results{.design = {.suite = fs::path(file.name).filename().string()},
                  .taxonomy = Taxonomy(embedded("taxonomy.toml"))};
  Design& design = results.design;
  for (const CsvTable::Row& line : table.rows()) {
    // Our own CSV has each row under both policies.
    if (lower(table.text(line, "policy")) == "strict") continue;
    Row row = read_row(table, line);
    if (results.find(row.auditor.id, row.experiment.id) != nullptr) {
      throw Error(
          line.where,
          fmt::format("`{}` appears twice in experiment {}", row.auditor.id, row.experiment.id),
          "remove one of the rows");
    }
    if (std::ranges::count(design.auditors, row.auditor.id, &AuditorEntry::id) == 0) {
      design.auditors.push_back(row.auditor);
    }
    if (std::ranges::count(design.experiments, row.experiment.id, &ExperimentEntry::id) == 0) {
      design.experiments.push_back(row.experiment);
    }
    results.rows.push_back(std::move(row));
  }
  if (results.rows.empty()) {
    throw Error({file.name}, "no rows of counts", "add a row for each model and experiment");
  }
  return results;
}

}  // namespace solassay::bench::score
