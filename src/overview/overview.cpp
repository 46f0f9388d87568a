#include "overview/overview.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/markdown.h"
#include "base/page.h"
#include "inspect/views.h"
#include "overview/diagram.h"
#include "overview/sections.h"
#include "solidity/sema/deployment.h"

namespace solassay::overview {
namespace {

Json callers_json(const inspect::Callers& callers) {
  return {{"reach", analysis::kReaches[callers.reach]},
          {"roles", callers.roles},
          {"conditions", callers.conditions}};
}

Json entry_json(const Overview& overview, const inspect::SurfaceEntry& entry) {
  const syntax::Ast& ast = overview.program.ast();
  Json actions = Json::array();
  for (const inspect::Action& action : entry.actions)
    actions.push_back({{"kind", inspect::kActions[action.kind]},
                       {"text", action.text},
                       {"callers", callers_json(action.by)}});
  Json calls = Json::array();
  for (const inspect::OutsideCall& call : entry.calls) {
    Json implementers = Json::array();
    for (const NodeId contract : call.implementers)
      implementers.push_back(overview.name_of(contract));
    calls.push_back({{"target", call.target},
                     {"interface", or_null(call.interface)},
                     {"function", or_null(call.function)},
                     {"trusted", call.is_trusted},
                     {"contracts", std::move(implementers)}});
  }
  return {{"function", entry.signature},
          {"file", inspect::file_name(ast, entry.function)},
          {"line", ast.line(ast[entry.function].span.begin)},
          {"only_reads", entry.only_reads},
          {"can_succeed", entry.can_succeed},
          {"callers", callers_json(entry.callers)},
          {"locks", entry.locks},
          {"actions", std::move(actions)},
          {"calls", std::move(calls)}};
}

std::string to_json(const Overview& overview) {
  const syntax::Ast& ast = overview.program.ast();
  Json contracts = Json::array();
  for (const inspect::Surface& surface : overview.contracts) {
    Json entries = Json::array();
    for (const inspect::SurfaceEntry& entry : surface.entries)
      entries.push_back(entry_json(overview, entry));
    Json roles = Json::array();
    for (const inspect::SurfaceRole& role : surface.roles) {
      Json changers = Json::array();
      for (const std::size_t entry : role.changed_by)
        changers.push_back(surface.entries[entry].signature);
      roles.push_back({{"name", role.name},
                       {"takeable", role.is_takeable},
                       {"changed_by", std::move(changers)}});
    }
    Json contract = inspect::subject_json(ast, {surface.contract});
    contract.update({{"deployable", sema::is_deployable(overview.program, surface.contract)},
                     {"roles", std::move(roles)},
                     {"entry_points", std::move(entries)}});
    contracts.push_back(std::move(contract));
  }
  return to_ascii({{"version", 1},
                   {"title", overview.title},
                   {"complete", overview.errors.empty()},
                   {"errors", inspect::errors_json(ast, overview.errors)},
                   {"contracts", std::move(contracts)}}) +
         "\n";
}

std::string to_plain_text(const Overview& overview) {
  std::string out = printable(overview.title) + "\n";
  for (const Section& section : sections_of(overview)) {
    if (!section.title.empty()) out += "\n" + printable(section.title) + "\n";
    for (const std::string& note : section.notes) out += "  " + printable(note) + "\n";
    for (const std::vector<std::string>& row : section.rows) {
      out += "  " + printable(row.front()) + "\n";
      for (std::size_t i = 1; i < row.size(); ++i) {
        if (!row[i].empty())
          out += fmt::format("      {}: {}\n", lower(section.columns[i]), printable(row[i]));
      }
    }
  }
  const std::string arrows = arrows_text(arrows_of(overview));
  return arrows.empty() ? out : out + "\nCalls (->) and funds (=>)\n" + arrows;
}

std::string table_row(const std::vector<std::string>& cells) {
  std::string out = "|";
  // A bar ends a cell even inside code.
  for (const std::string& cell : cells)
    out += " " + replace_all(replace_all(markdown_prose(cell), "\\|", "|"), "|", "\\|") + " |";
  return out + "\n";
}

std::string to_markdown(const Overview& overview) {
  std::string out = "# " + markdown_text(overview.title) + "\n";
  for (const Section& section : sections_of(overview)) {
    if (!section.title.empty())
      out +=
          fmt::format("\n{} {}\n", section.is_minor ? "###" : "##", markdown_text(section.title));
    for (const std::string& note : section.notes) out += "\n" + markdown_prose(note) + "\n";
    if (section.rows.empty()) continue;
    out += "\n" + table_row(section.columns) +
           table_row(std::vector<std::string>(section.columns.size(), "---"));
    for (const std::vector<std::string>& row : section.rows) out += table_row(row);
  }
  const std::vector<Arrow> arrows = arrows_of(overview);
  return arrows.empty() ? out
                        : out +
                              "\n## Calls and funds\n\nThick arrows carry funds, and rounded boxes "
                              "are outside the project.\n\n" +
                              arrows_mermaid(arrows);
}

std::string to_html(const Overview& overview) {
  Json sections = Json::array();
  for (const Section& section : sections_of(overview)) {
    const auto pieces = [](const std::vector<std::string>& texts) {
      Json out = Json::array();
      for (const std::string& text : texts) out.push_back({{"pieces", pieces_of(text)}});
      return out;
    };
    Json rows = Json::array();
    for (const std::vector<std::string>& row : section.rows)
      rows.push_back({{"cells", pieces(row)}});
    sections.push_back({{"heading", section.title.empty() ? Json(false) : Json(section.title)},
                        {"is_minor", section.is_minor},
                        {"notes", pieces(section.notes)},
                        {"has_rows", !rows.empty()},
                        {"columns", section.columns},
                        {"rows", std::move(rows)}});
  }
  return fill_page("report/overview",
                   {{"title", overview.title},
                    {"sections", std::move(sections)},
                    {"diagram", arrows_drawing(arrows_of(overview))}},
                   {});
}

}  // namespace

Overview survey(const sema::Program& program, std::string title,
                const std::vector<std::string>& trusted) {
  const ir::Module module(program);
  Overview overview{.program = program, .title = std::move(title), .errors = program.diagnostics()};
  overview.contracts =
      inspect::surfaces_of(analysis::Protocol(module, trusted),
                           inspect::contracts_with_surface(program), overview.errors);
  std::ranges::copy(module.diagnostics(), std::back_inserter(overview.errors));
  std::ranges::sort(overview.errors);
  return overview;
}

std::string render(const Overview& overview, Format format) {
  // clang-format off
  switch (format) {
    case Format::Json: return to_json(overview);
    case Format::Markdown: return to_markdown(overview);
    case Format::Html: return to_html(overview);
    case Format::Text: break;
  }
  // clang-format on
  return to_plain_text(overview);
}

}  // namespace solassay::overview
