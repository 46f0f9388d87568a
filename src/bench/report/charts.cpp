#include "bench/report/charts.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/report/groups.h"
#include "bench/report/tables.h"

namespace solassay::bench::report {
namespace {

using score::Interval;
using score::Metric;
using score::Row;

// Those of page.css: one for each built-in experiment.
constexpr std::size_t kColours = 13;

class Axis {
 public:
  // Round limits that hold all the values.
  explicit Axis(const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    const double rough = (most > least ? most - least : 1) / 5;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double multiple : {10, 5, 2, 1}) {
      if (multiple * power >= rough) step_ = multiple * power;
    }
    low_ = std::floor(least / step_) * step_;
    steps_ = std::max(1, static_cast<int>(std::ceil(((most - low_) / step_) - 1e-9)));
  }

  [[nodiscard]] std::string at(double value) const { return across({low_, value}); }
  [[nodiscard]] std::string across(Interval span) const {
    return fmt::format("{:.2f}", (span.high - span.low) / (step_ * steps_) * 100);
  }

  [[nodiscard]] Json ticks() const {
    Json ticks = Json::array();
    for (int i = 0; i <= steps_; ++i) {
      const double value = low_ + (i * step_);
      ticks.push_back({{"at", at(value)}, {"text", fmt::format("{:.4g}", value)}});
    }
    return ticks;
  }

 private:
  double low_ = 0;
  double step_ = 1;
  int steps_ = 1;
};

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
  return Axis(values);
}

Json mark_json(const Report& report, const Mark& mark, const Axis& axis, std::string_view show) {
  Json out = {{"label", experiment_label(*mark.row)},
              {"colour", colour_of(report, *mark.row)},
              {"value", fmt::format("{:.3f}", mark.value)},
              {"at", axis.at(mark.value)},
              {"link", link_to(report.results, *mark.row, report.policy, show)},
              {"has_link", report.results.has_pairs()},
              {"name", mark.row->name()},
              {"span", false}};
  if (mark.interval) {
    out["span"] = {{"from", axis.at(mark.interval->low)}, {"length", axis.across(*mark.interval)}};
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
        panels, [&](const Json& p) { return p["auditor"] == mark.row->auditor.id; });
    if (panel == panels.end())
      panel = panels.insert(panel, Json{{"auditor", mark.row->auditor.id}});
    (*panel)["marks"].push_back(mark_json(report, mark, axis, show));
  }
  return {
      {"panels", std::move(panels)}, {"ticks", axis.ticks()}, {"reference", axis.at(reference)}};
}

Json legend(const Report& report) {
  Json entries = Json::array();
  for (const ExperimentEntry& experiment : report.results.design.experiments) {
    entries.push_back(
        {{"colour", std::to_string(entries.size() % kColours)},
         {"text", experiment.title.empty() ? "Experiment " + experiment.id
                                           : experiment.id + ": " + experiment.title}});
  }
  return entries;
}

}  // namespace

Json accuracy_chart(const Report& report) {
  Json chart = strip_chart(report, Metric::Accuracy, 0.5, "all");
  if (chart.is_null()) return chart;
  chart["caption"] =
      fmt::format("Figure 1. Balanced accuracy in each experiment{}. The dashed line is chance.",
                  report.results.has_pairs() ? ", with 95% intervals" : "");
  chart["legend"] = legend(report);
  return chart;
}

Json mirror_chart(const Report& report) {
  Json chart = strip_chart(report, Metric::SlitherMatches, 0, "matches");
  if (chart.is_null()) return chart;
  chart["caption"] = fmt::format("Figure 2. Findings a file that match one of Slither's{}.",
                                 report.results.has_pairs() ? ", with 95% intervals" : "");
  chart["legend"] = legend(report);
  return chart;
}

Json tradeoff_chart(const Report& report, Metric metric) {
  std::vector<Mark> marks;
  std::vector<double> prices;
  std::vector<std::size_t> ranks;
  std::size_t rank = 0;
  for (const score::Standing& standing : report.verdict.leaderboard) {
    ++rank;
    if (const auto price = score::row_value(*standing.row, metric, report.policy)) {
      marks.push_back({standing.row, standing.accuracy, standing.interval});
      prices.push_back(*price);
      ranks.push_back(rank);
    }
  }
  if (marks.empty() || std::ranges::max(prices) == 0) return nullptr;
  const Axis up = axis_for(marks, {0.5});
  const Axis across({0, std::ranges::max(prices)});
  Json points = Json::array();
  // The best are drawn last, on top.
  for (std::size_t i = marks.size(); i-- > 0;) {
    Json point = mark_json(report, marks[i], up, "all");
    point["x"] = across.at(prices[i]);
    point["rank"] = std::to_string(ranks[i]);
    points.push_back(std::move(point));
  }
  return {
      {"caption", fmt::format("Balanced accuracy against {}. Numbers are ranks in the leaderboard.",
                              score::words_for(metric))},
      {"points", std::move(points)},
      {"ticks", across.ticks()},
      {"levels", up.ticks()},
      {"reference", up.at(0.5)}};
}

}  // namespace solassay::bench::report
