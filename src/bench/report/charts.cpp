#include "bench/report/charts.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/report/axis.h"
#include "bench/report/groups.h"
#include "bench/report/tables.h"

namespace solassay::bench::report {
namespace {

using score::Interval;
using score::Metric;
using score::Row;

struct Mark {
  const Row* row;
  double value;
  std::optional<Interval> interval;
};

std::string colour_of(const Report& report, const Row& row) {
  if (row.auditor.is_tool) return "tool";
  const auto& all = report.results.design.experiments;
  const auto place = std::ranges::find(all, row.experiment.id, &ExperimentEntry::id) - all.begin();
  return std::to_string(static_cast<std::size_t>(place) % kColours);
}

Axis axis_for(const std::vector<Mark>& marks, std::vector<double> values) {
  for (const Mark& mark : marks) {
    const Interval span = mark.interval.value_or(Interval{mark.value, mark.value});
    values.insert(values.end(), {span.low, span.high});
  }
  return Axis::linear(values);
}

Json mark_json(const Report& report, const Mark& mark, const Axis& axis, std::string_view show) {
  Json out = {{"label", mark.row->auditor.is_tool || mark.row->experiment.title.empty()
                            ? experiment_label(*mark.row)
                            : mark.row->experiment.title},
              {"colour", colour_of(report, *mark.row)},
              {"value", fmt::format("{:.3f}", mark.value)},
              {"at", percent(axis.at(mark.value))},
              {"link", link_to(report.results, *mark.row, report.policy, show)},
              {"has_link", report.results.has_pairs()},
              {"name", mark.row->name()},
              {"span", false}};
  if (mark.interval) {
    out["span"] = {{"from", percent(axis.at(mark.interval->low))},
                   {"length", percent(axis.at(mark.interval->high) - axis.at(mark.interval->low))}};
  }
  return out;
}

// A panel for each auditor, and a line in it for each experiment.
Json strip_chart(const Report& report, Metric metric, double reference, std::string_view show) {
  std::vector<Mark> marks;
  for (const Row* row : shown_rows(report.results)) {
    if (const auto value = score::row_value(*row, metric, report.policy)) {
      marks.push_back({row, *value, score::interval(*row, metric, report.policy)});
    }
  }
  if (marks.empty()) return nullptr;
  const Axis axis = axis_for(marks, {reference});
  Json panels = Json::array();
  for (const Mark& mark : marks) {
    auto panel = std::ranges::find_if(
        panels, [&](const Json& p) { return p["auditor"] == mark.row->label(); });
    if (panel == panels.end()) panel = panels.insert(panel, Json{{"auditor", mark.row->label()}});
    (*panel)["marks"].push_back(mark_json(report, mark, axis, show));
  }
  return {{"panels", std::move(panels)},
          {"ticks", axis.ticks()},
          {"reference", percent(axis.at(reference))}};
}

}  // namespace

Json accuracy_chart(const Report& report) {
  Json chart = strip_chart(report, Metric::Accuracy, 0.5, "all");
  if (chart.is_null()) return chart;
  chart["caption"] =
      fmt::format("Figure 1. Balanced accuracy in each experiment{}. The dashed line is chance.",
                  report.results.has_pairs() ? ", with 95% intervals" : "");

  return chart;
}

Json mirror_chart(const Report& report) {
  Json chart = strip_chart(report, Metric::SlitherMatches, 0, "matches");
  if (chart.is_null()) return chart;
  chart["caption"] = fmt::format("Figure 2. Findings a case that match one of Slither's{}.",
                                 report.results.has_pairs() ? ", with 95% intervals" : "");

  return chart;
}

}  // namespace solassay::bench::report
