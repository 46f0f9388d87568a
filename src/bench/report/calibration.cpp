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

Json json_of(const classify::Calibration& calibration, const std::string& method,
             const std::string& embedder) {
  const auto id = [](const std::string& defect) { return defect.empty() ? Json() : Json(defect); };
  const auto side = [&](std::optional<classify::Thresholds> thresholds, std::size_t right) {
    return Json{{"name_threshold", thresholds ? Json(thresholds->name) : Json()},
                {"definition_threshold", thresholds ? Json(thresholds->definition) : Json()},
                {"accuracy", share(right, calibration.samples)}};
  };
  Json confusions = Json::array();
  for (const classify::Confusion& confusion : calibration.confusions) {
    confusions.push_back({{"expected", id(confusion.expected)},
                          {"given", id(confusion.given)},
                          {"count", confusion.count}});
  }
  return {
      {"version", 1},
      {"method", method},
      {"embedder", embedder},
      {"findings", calibration.samples},
      {"folds", calibration.folds},
      {"current", side(calibration.current, calibration.right_now)},
      {"fitted",
       calibration.folds == 0 ? Json() : side(calibration.fitted, calibration.right_across_folds)},
      {"confusions", std::move(confusions)}};
}

}  // namespace

std::string render(const classify::Calibration& calibration, const std::string& method,
                   const std::string& embedder, const Taxonomy& taxonomy, Format format) {
  require_table_or_json(format);
  if (format == Format::Json) return to_ascii(json_of(calibration, method, embedder), 1) + '\n';

  Table scores{.columns = {"Classifier", "Accuracy", "95% interval"}};
  if (calibration.current)
    scores.columns.insert(scores.columns.end(), {"Name threshold", "Definition threshold"});
  const auto add = [&](const std::string& name, std::optional<classify::Thresholds> thresholds,
                       std::size_t right) {
    const score::Interval interval =
        score::wilson(right, calibration.samples).value_or(score::Interval{});
    scores.rows.push_back({{name},
                           {fmt::format("{:.3f}", share(right, calibration.samples))},
                           {fmt::format("{:.3f} to {:.3f}", interval.low, interval.high)}});
    if (thresholds)
      scores.rows.back().insert(scores.rows.back().end(),
                                {{fmt::format("{:.2f}", thresholds->name)},
                                 {fmt::format("{:.2f}", thresholds->definition)}});
  };
  add("current", calibration.current, calibration.right_now);
  if (calibration.folds > 0)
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
  Section section{
      .title = "Calibration",
      .paragraphs = {fmt::format("{}, the {} method, embedder {}.",
                                 count_of(calibration.samples, "finding"), method, embedder)},
      .tables = {scores}};
  if (!confusions.rows.empty()) section.tables.push_back(confusions);
  std::string out = to_terminal(Document{section});
  if (const auto fitted = calibration.fitted) {
    out += fmt::format(
        "\nTo use the fitted ones: --classifier {} --name-threshold {:.2f} --definition-threshold "
        "{:.2f}\n",
        method, fitted->name, fitted->definition);
  } else if (calibration.folds > 0) {
    out += "\nTo use the fitted one, name this .jsonl file in a study's `classifier.phrasings`.\n";
  }
  return out;
}

std::string render(const std::vector<JudgedExample>& examples, const std::string& judge,
                   Format format) {
  Json out = {{"version", 1},
              {"judge", judge},
              {"examples", examples.size()},
              {"failed", std::ranges::count_if(
                             examples, [](const JudgedExample& one) { return !one.ruling; })},
              {"wrong_lines", Json::array()}};
  for (const JudgedExample& example : examples) {
    if (example.ruling == !example.is_same) out["wrong_lines"].push_back(example.line);
  }
  Table table{.columns = {"Examples", "Ruled on", "Right", "Share", "95% interval"}};
  for (const std::string_view kind : {"all", "same", "different"}) {
    std::size_t ruled = 0;
    std::size_t right = 0;
    for (const JudgedExample& example : examples) {
      if (!example.ruling || kind == (example.is_same ? "different" : "same")) continue;
      ++ruled;
      right += example.ruling == example.is_same ? 1U : 0U;
    }
    const std::optional<score::Interval> interval = score::wilson(right, ruled);
    out[std::string(kind)] = {{"ruled", ruled},
                              {"right", right},
                              {"low", interval ? Json(interval->low) : Json()},
                              {"high", interval ? Json(interval->high) : Json()}};
    if (!interval) continue;
    table.rows.push_back({{std::string(kind)},
                          {std::to_string(ruled)},
                          {std::to_string(right)},
                          {fmt::format("{:.3f}", share(right, ruled))},
                          {fmt::format("{:.3f} to {:.3f}", interval->low, interval->high)}});
  }
  if (format == Format::Json) return to_ascii(out, 1) + '\n';
  return to_terminal(Document{
      {.title = "Calibration",
       .paragraphs = {fmt::format("The judge {} on {}. It gave no ruling on {}.", judge,
                                  count_of(examples.size(), "example"), to_text(out["failed"]))},
       .tables = {table}}});
}

}  // namespace solassay::bench::report
