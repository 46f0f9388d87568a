#include "bench/report/scatter.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/report/axis.h"
#include "bench/report/charts.h"
#include "bench/report/groups.h"

namespace solassay::bench::report {
namespace {

using score::Metric;

// The plot is at least as high as this many names.
constexpr std::size_t kFewestLines = 10;

struct Point {
  const score::Standing* standing;
  double x;
};

std::vector<Point> points_of(const Report& report, Metric metric) {
  std::vector<Point> points;
  std::set<std::string> seen;
  for (const score::Standing& standing : report.verdict.leaderboard) {
    if (!seen.insert(standing.row->label()).second) continue;
    const auto x = metric == Metric::Cost ? score::cost_per_true_bug(*standing.row)
                                          : score::row_value(*standing.row, metric, report.policy);
    if (x) points.push_back({&standing, *x});
  }
  // From the bottom. Of equal scores, the nearer to the names is the lower.
  std::ranges::stable_sort(
      points, {}, [](const Point& point) { return std::pair(point.standing->accuracy, -point.x); });
  return points;
}

// Rising heights, moved as little as it takes to be a line apart and inside the plot.
std::vector<double> spaced(std::vector<double> heights, double line) {
  for (std::size_t i = 0; i < heights.size(); ++i)
    heights[i] = std::max(heights[i], i == 0 ? line / 2 : heights[i - 1] + line);
  for (std::size_t i = heights.size(); i-- > 0;)
    heights[i] =
        std::min(heights[i], i + 1 == heights.size() ? 100 - (line / 2) : heights[i + 1] - line);
  return heights;
}

}  // namespace

Json scatter_plot(const Report& report, Metric metric) {
  const std::vector<Point> points = points_of(report, metric);
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Point& point : points) {
    xs.push_back(point.x);
    ys.push_back(point.standing->accuracy);
  }
  if (points.size() < 2 || std::ranges::max(xs) == 0) return nullptr;
  const Axis across = Axis::spread(xs);
  const Axis up = Axis::linear(ys);
  const std::size_t lines = std::max(points.size() + 1, kFewestLines);
  for (double& y : ys) y = up.at(y);
  const std::vector<double> heights = spaced(ys, 100 / static_cast<double>(lines));

  Json drawn = Json::array();
  for (std::size_t i = points.size(); i-- > 0;) {
    const score::Standing& standing = *points[i].standing;
    const score::Row& row = *standing.row;
    const std::string remark = standing.bar ? ", " + score::kBars[*standing.bar] : "";
    drawn.push_back({{"name", short_name(report.results, row)},
                     {"tip", fmt::format("{}: {:.3f} at {:.3g}{}", row.name(), standing.accuracy,
                                         points[i].x, remark)},
                     {"colour", std::to_string(i % kColours)},
                     {"is_barred", standing.bar.has_value()},
                     {"is_recommended", &row == report.verdict.recommended},
                     {"link", link_to(report.results, row, report.policy, "all")},
                     {"has_link", report.results.has_pairs()},
                     {"x", percent(across.at(points[i].x))},
                     {"y", percent(100 - ys[i])},
                     {"name_y", percent(100 - heights[i])}});
  }
  const std::string measure =
      metric == Metric::Cost ? "dollars for each true bug" : std::string(score::words_for(metric));
  const double chance = up.at(0.5);
  return {{"caption", "Balanced accuracy against " + measure},
          {"x_title", measure + (across.is_logarithmic() ? ", on a log scale" : "")},
          {"lines", std::to_string(lines)},
          {"points", std::move(drawn)},
          {"ticks", across.ticks()},
          {"levels", up.ticks()},
          {"chance", chance >= 0 && chance <= 100 ? Json(percent(chance)) : Json(false)}};
}

}  // namespace solassay::bench::report
