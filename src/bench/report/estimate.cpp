#include "bench/report/estimate.h"

#include <fmt/core.h>
#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/report/plain.h"

namespace solassay::bench::report {
namespace {

Json json_of(const jobs::Forecast& forecast) {
  const auto or_null = [](std::optional<double> cost) { return cost ? Json(*cost) : Json(); };
  return {{"model", forecast.auditor},
          {"calls", forecast.calls},
          {"input_tokens", std::llround(forecast.input_tokens)},
          {"output_tokens", std::llround(forecast.output_tokens)},
          {"cost", or_null(forecast.cost)},
          {"worst_cost", or_null(forecast.worst_cost)},
          {"seconds", forecast.seconds},
          {"measured", forecast.measured}};
}

std::vector<Cell> row_of(const jobs::Forecast& forecast) {
  const auto dollars = [](std::optional<double> cost) {
    return cost ? fmt::format("${:.{}f}", *cost, *cost > 0 && *cost < 1 ? 4 : 2) : "no price";
  };
  return {{forecast.auditor},
          {forecast.calls == 0 ? "done" : (forecast.measured ? "measured" : "assumed")},
          {std::to_string(forecast.calls)},
          {fmt::format("{:.0f}", forecast.input_tokens)},
          {fmt::format("{:.0f}", forecast.output_tokens)},
          {dollars(forecast.cost)},
          {dollars(forecast.worst_cost)},
          {duration_text(forecast.seconds)}};
}

}  // namespace

std::string render(const jobs::Estimate& estimate, std::optional<double> cap, Format format) {
  require_table_or_json(format);
  if (format == Format::Json) {
    Json rows = Json::array();
    for (const jobs::Forecast& forecast : estimate.auditors) rows.push_back(json_of(forecast));
    return to_ascii({{"version", 1},
                     {"total", json_of(estimate.total)},
                     {"spent", estimate.spent},
                     {"rows", std::move(rows)}},
                    1) +
           '\n';
  }
  Table table{.columns = {"Auditor", "Basis", "Calls", "Tokens in", "Tokens out", "Cost",
                          "At the token limit", "Time"},
              .text_columns = 2};
  for (const jobs::Forecast& forecast : estimate.auditors) table.rows.push_back(row_of(forecast));
  table.rows.push_back(row_of(estimate.total));
  Section section{.title = "Still to run", .paragraphs = {estimate.assumptions}, .tables = {table}};
  if (estimate.spent > 0)
    section.paragraphs.push_back(fmt::format("${:.4f} is spent already.", estimate.spent));
  if (cap && estimate.spent + estimate.total.cost.value_or(0) > *cap) {
    section.paragraphs.push_back(
        fmt::format("The cap of ${:g} will likely stop the run early.", *cap));
  }
  return to_terminal(Document{section});
}

}  // namespace solassay::bench::report
