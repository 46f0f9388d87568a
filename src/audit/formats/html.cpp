#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "audit/formats/render.h"
#include "base/page.h"

namespace solassay::audit {
namespace {

using syntax::NodeKind;

// The statement that holds the span. One with a body, such as an `if`, counts only up to the span.
Span statement_around(const syntax::Ast& ast, const syntax::SourceFile& file, Span span) {
  const auto holds_it = [&](NodeId child) { return child && ast[child].span.holds(span); };
  Span found = span;
  for (NodeId at = file.root; at;) {
    const NodeKind kind = ast.kind(at);
    if (kind == NodeKind::Declaration || kind == NodeKind::ExpressionStatement ||
        kind == NodeKind::Return || kind == NodeKind::Emit || kind == NodeKind::Revert)
      found = ast[at].span;
    const auto children = ast.children(at);
    const auto next = std::ranges::find_if(children, holds_it);
    at = next == children.end() ? NodeId{} : *next;
  }
  return found;
}

// The numbered lines of that statement, with `context` more on each side.
Json code_json(const View& view, Span span, std::uint32_t context) {
  constexpr std::uint32_t kMostLines = 14;
  constexpr std::size_t kMostBytes = 240;
  const syntax::Ast& ast = view.ast;
  const syntax::FileId id = ast.position(span.begin).file;
  const syntax::SourceFile& file = ast.files()[id];
  const Span whole = statement_around(ast, file, span);
  const std::uint32_t own = ast.line(span.begin);
  const std::uint32_t first = std::max(ast.line(whole.begin), own - std::min(own, kMostLines / 2));
  const std::uint32_t from = first - std::min(first - 1, context);
  const std::uint32_t to = std::min({ast.line(whole.end) + context, first + kMostLines,
                                     static_cast<std::uint32_t>(file.line_starts.size())});
  std::size_t indent = std::string::npos;
  for (std::uint32_t line = from; line <= to; ++line)
    indent = std::min(indent, ast.line_text(id, line).find_first_not_of(" \t"));
  const auto shown = [](std::string_view part) {
    return replace_all(shorten(part, kMostBytes), "\t", "    ");
  };
  Json out = Json::array();
  for (std::uint32_t line = from; line <= to; ++line) {
    const std::string_view text = ast.line_text(id, line);
    const std::size_t start = std::min(indent, text.size());
    const auto column = [&](std::uint32_t offset) {
      return std::clamp<std::size_t>(offset - std::min(offset, file.line_starts[line - 1]), start,
                                     text.size());
    };
    const std::size_t begin = column(span.begin);
    const std::size_t end = column(span.end);
    out.push_back({{"number", std::to_string(line)},
                   {"before", shown(text.substr(start, begin - start))},
                   {"marked", shown(text.substr(begin, end - begin))},
                   {"after", shown(text.substr(end))}});
  }
  return out;
}

Json remark_json(const View& view, Span span, std::string_view message) {
  return {{"place", view.place(span).text()},
          {"message", pieces_of(message)},
          {"code", code_json(view, span, 0)}};
}

bool is_in_library(const syntax::Ast& ast, Span span) {
  const syntax::SourceFile& file = ast.files()[ast.position(span.begin).file];
  return file.role == syntax::Role::Dependency ||
         std::ranges::any_of(ast.children(file.root), [&](NodeId item) {
           return ast[item].keyword == syntax::Keyword::Library && ast[item].span.holds(span);
         });
}

// Runs of steps. One that goes through libraries and dependencies is folded, but never the
// finding's own step.
Json path_json(const View& view, const Finding& finding) {
  Json runs = Json::array();
  const bool says_more =
      finding.path.size() > 2 || View::remarks(finding).size() > finding.notes.size();
  if (finding.severity > Severity::Medium || !says_more) return runs;
  std::size_t number = 0;
  for (const Remark& step : finding.path) {
    const bool is_folded = step.span != finding.span && is_in_library(view.ast, step.span);
    ++number;
    if (runs.empty() || runs.back()["is_folded"] != is_folded)
      runs.push_back(
          {{"is_folded", is_folded}, {"start", std::to_string(number)}, {"steps", Json::array()}});
    Json& run = runs.back();
    run["steps"].push_back(remark_json(view, step.span, step.message));
    run["count"] = count_of(run["steps"].size(), "step");
  }
  return runs;
}

Json article_json(const View& view, const Finding& finding) {
  Json notes = Json::array();
  for (const Remark& note : finding.notes)
    notes.push_back(remark_json(view, note.span, note.message));
  Json path = path_json(view, finding);
  return {{"id", "f-" + finding.fingerprint.substr(0, 12)},
          {"severity", kSeverities[finding.severity]},
          {"is_open", finding.severity <= Severity::Medium},
          {"confidence", kConfidences[finding.confidence]},
          {"rule", finding.rule->id},
          {"file", view.place(finding.span).file},
          {"place", view.place(finding.span).text()},
          {"message", pieces_of(finding.message)},
          {"code", code_json(view, finding.span, 2)},
          {"tags", View::tags(finding)},
          {"has_path", !path.empty()},
          {"path", std::move(path)},
          {"notes", std::move(notes)},
          {"history", View::history(finding)},
          {"why", pieces_of(finding.why())},
          {"fix", pieces_of(finding.rule->fix)}};
}

// Each value that the findings have for the key, with its count. Severities keep their order.
Json filter_json(const Json& findings, const std::string& key) {
  std::map<std::pair<Severity, std::string>, std::size_t> counts;
  for (const Json& finding : findings) {
    const std::string value = string_of(finding[key]);
    ++counts[{key == "severity" ? kSeverities.parse(value) : Severity::High, value}];
  }
  Json choices = Json::array();
  for (const auto& [value, count] : counts)
    choices.push_back({{"value", value.second}, {"count", std::to_string(count)}});
  return {{"key", key},
          {"label", upper(key.substr(0, 1)) + key.substr(1)},
          {"choices", std::move(choices)}};
}

}  // namespace

std::string to_html(const View& view) {
  const std::vector<std::string> summary = view.summary();
  Json problems = Json::array();
  const auto add = [&](const std::string& place, std::string_view message) {
    problems.push_back(
        {{"place", place.empty() ? Json(false) : Json(place)}, {"message", pieces_of(message)}});
  };
  for (const syntax::Diagnostic& error : view.report.errors)
    add(view.place(error.span).text(), error.message + "; " + error.remedy);
  for (const EntryChange& change : view.changes()) add(view.place_of(change), change.message);
  for (const Remark& warning : view.asides()) add(view.place(warning.span).text(), warning.message);
  for (const std::string& line : view.stale_lines()) add("", line);
  Json findings = Json::array();
  for (const Finding& finding : view.shown()) findings.push_back(article_json(view, finding));
  Json filters = Json::array();
  for (const char* key : {"severity", "rule", "file"})
    filters.push_back(filter_json(findings, key));
  return fill_page("report/audit",
                   {{"title", view.title},
                    {"headline", summary.front()},
                    {"summary", pieces_of(join({summary.begin() + 1, summary.end()}, " "))},
                    {"problems", std::move(problems)},
                    {"has_findings", !findings.empty()},
                    {"filters", std::move(filters)},
                    {"findings", std::move(findings)}},
                   {});
}

}  // namespace solassay::audit
