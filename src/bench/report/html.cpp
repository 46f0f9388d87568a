#include "bench/report/html.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/page.h"
#include "bench/report/charts.h"
#include "bench/report/document.h"
#include "bench/report/evidence.h"
#include "bench/report/scatter.h"

namespace solassay::bench::report {
namespace {

// Mustache takes an empty string for true.
Json or_false(const std::string& text) { return text.empty() ? Json(false) : Json(text); }

Json cell_json(const Cell& cell, bool is_text) {
  Json out = {{"text", cell.text},
              {"is_text", is_text},
              {"link", or_false(cell.link)},
              {"number", cell.number ? Json(fmt::format("{}", *cell.number)) : Json(false)},
              {"heat", false}};
  if (cell.heat) {
    out["heat"] = fmt::format("--heat:var(--{});--depth:{:.0f}%", *cell.heat < 0.5 ? "bad" : "good",
                              std::abs(*cell.heat - 0.5) * 110);
  }
  return out;
}

Json table_json(const Table& table) {
  Json columns = Json::array();
  for (const std::string& column : table.columns) {
    columns.push_back({{"text", column}, {"is_text", columns.size() < table.text_columns}});
  }
  Json rows = Json::array();
  for (const std::vector<Cell>& row : table.rows) {
    Json cells = Json::array();
    for (const Cell& cell : row)
      cells.push_back(cell_json(cell, cells.size() < table.text_columns));
    rows.push_back({{"cells", std::move(cells)}});
  }
  return {{"heading", or_false(table.title)},
          {"note", or_false(table.note)},
          {"folded", table.folded},
          {"columns", std::move(columns)},
          {"rows", std::move(rows)}};
}

Json section_json(const Report& report, const Section& section) {
  Json out = {{"id", section.id},
              {"title", section.title},
              {"short", section.topic.empty() ? section.title : section.topic},
              {"lead", or_false(section.lead)},
              {"paragraphs", section.paragraphs},
              {"tables", Json::array()}};
  for (const Table& table : section.tables) out["tables"].push_back(table_json(table));
  if (section.id == "verdict") {
    out["strips"] = accuracy_chart(report);
    for (const auto metric :
         {score::Metric::Findings, score::Metric::Cost, score::Metric::Seconds}) {
      if (Json chart = scatter_plot(report, metric); !chart.is_null()) {
        out["scatters"].push_back(std::move(chart));
        out["has_scatters"] = true;
      }
    }
  }
  if (section.id == "rq4") out["strips"] = mirror_chart(report);
  return out;
}

}  // namespace

std::string to_html(const Report& report, const Stores& stores) {
  Json page = {{"suite", report.results.design.suite}, {"sections", Json::array()}};
  for (const Section& section : compose(report, Depth::Full)) {
    page["sections"].push_back(section_json(report, section));
  }
  return fill_page("report/page", page,
                   {{"evidence", stores.empty() ? "" : packed_evidence(report.results, stores)}});
}

}  // namespace solassay::bench::report
