#include "bench/report/calibration.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bench/report/plain.h"

namespace solassay::bench::report {
namespace {

constexpr std::size_t kConfusionsShown = 10;

double share(std::size_t right, std::size_t all) {
  return static_cast<double>(right) / static_cast<double>(all);
}

Json json_of(const classify::Calibration& calibration, const classify::Settings& settings) {
  const auto id = [](const std::string& defect) { return defect.empty() ? Json() : Json(defect); };
  const auto side = [&](classify::Thresholds thresholds, std::size_t right) {
    return Json{{"name_threshold", thresholds.name},
                {"definition_threshold", thresholds.definition},
                {"accuracy", share(right, calibration.samples)}};
  };
  Json confusions = Json::array();
  for (const classify::Confusion& confusion : calibration.confusions) {
    confusions.push_back({{"expected", id(confusion.expected)},
                          {"given", id(confusion.given)},
                          {"count", confusion.count}});
  }
  return {{"version", 1},
          {"method", classify::kMethods[settings.method]},
          {"embedder", settings.embedder_id()},
          {"findings", calibration.samples},
          {"folds", calibration.folds},
          {"current", side(calibration.current, calibration.right_now)},
          {"fitted", side(calibration.fitted, calibration.right_across_folds)},
          {"confusions", std::move(confusions)}};
}

}  // namespace

std::string render(const classify::Calibration& calibration, const classify::Settings& settings,
                   const Taxonomy& taxonomy, Format format) {
  require_table_or_json(format);
  if (format == Format::Json) return to_ascii(json_of(calibration, settings), 1) + '\n';

  Table scores{.columns = {"Thresholds", "Name", "Definition", "Accuracy", "95% interval"}};
  const auto add = [&](const std::string& name, classify::Thresholds thresholds,
                       std::size_t right) {
    const score::Interval interval =
        score::wilson(right, calibration.samples).value_or(score::Interval{});
    scores.rows.push_back({{name},
                           {fmt::format("{:.2f}", thresholds.name)},
                           {fmt::format("{:.2f}", thresholds.definition)},
                           {fmt::format("{:.3f}", share(right, calibration.samples))},
                           {fmt::format("{:.3f} to {:.3f}", interval.low, interval.high)}});
  };
  add("current", calibration.current, calibration.right_now);
  add(fmt::format("fitted, cross-validated in {} folds", calibration.folds), calibration.fitted,
      calibration.right_across_folds);

  Table confusions{.title = "Commonest confusions",
                   .columns = {"Expected", "Given", "Count"},
                   .text_columns = 2};
  const auto named = [&](const std::string& id) {
    return id.empty() ? "none" : id + " " + taxonomy.at(id).name;
  };
  for (const classify::Confusion& confusion : calibration.confusions) {
    if (confusions.rows.size() == kConfusionsShown) break;
    confusions.rows.push_back(
        {{named(confusion.expected)}, {named(confusion.given)}, {std::to_string(confusion.count)}});
  }
  Section section{.title = "Calibration",
                  .paragraphs = {fmt::format(
                      "{}, the {} method, embedder {}.", count_of(calibration.samples, "finding"),
                      classify::kMethods[settings.method], settings.embedder_id())},
                  .tables = {scores}};
  if (!confusions.rows.empty()) section.tables.push_back(confusions);
  return to_terminal(Document{section}) +
         fmt::format(
             "\nTo use the fitted ones: --name-threshold {:.2f} --definition-threshold {:.2f}\n",
             calibration.fitted.name, calibration.fitted.definition);
}

}  // namespace solassay::bench::report
