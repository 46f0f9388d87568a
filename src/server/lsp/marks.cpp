#include "server/lsp/marks.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "inspect/surface.h"

namespace solassay::lsp {
namespace {

Level level_of(Severity severity) {
  if (severity <= Severity::Medium)
    return severity == Severity::High ? Level::Error : Level::Warning;
  return severity == Severity::Low ? Level::Information : Level::Hint;
}

Mark mark_of(const OpenProject& project, const syntax::Ast& ast, const Finding& finding) {
  Mark mark{range_of(ast, finding.span), level_of(finding.severity), printable(finding.message),
            finding.rule};
  const syntax::FileId home = ast.position(finding.span.begin).file;
  for (const auto* remarks : {&finding.path, &finding.notes}) {
    for (const Remark& remark : *remarks) {
      const syntax::FileId file = ast.position(remark.span.begin).file;
      if (remark.span != finding.span)
        mark.related.push_back({file == home ? fs::path() : project.path(file),
                                range_of(ast, remark.span), printable(remark.message)});
    }
  }
  return mark;
}

}  // namespace

Marks marks_of(OpenProject& project, syntax::FileId file, bool shows_all,
               const project::Buffers& open) {
  constexpr std::size_t kMostMarks = 1000;
  const syntax::Ast& ast = project.protocol().module.program().ast();
  if (!ast.files()[file].requested) return {};
  const audit::Report report = project.audit(file);
  const Severity least =
      shows_all ? Severity::Info
                : std::max(Severity::Medium, project.settings().fail_on.value_or(Severity::Medium));
  Marks marks;
  bool has_other_error = false;
  for (const syntax::Diagnostic& error : report.errors) {
    const syntax::Position at = ast.position(error.span.begin);
    const std::string text = printable(error.message + "; " + error.remedy);
    if (at.file == file) {
      ++marks.errors;
      marks.all.push_back({range_of(ast, error.span), Level::Information, "not analysed: " + text});
    } else if (!has_other_error && !open.contains(project.path(at.file))) {
      has_other_error = true;
      marks.all.push_back({{},
                           Level::Information,
                           fmt::format("{} was not fully analysed, so findings may be missing",
                                       printable(ast.files()[at.file].path)),
                           nullptr,
                           {{project.path(at.file), range_of(ast, error.span), text}}});
    }
  }
  for (const Finding& finding : report.findings) {
    if (finding.severity <= least && marks.all.size() < kMostMarks)
      marks.all.push_back(mark_of(project, ast, finding));
  }
  for (const Remark& warning : report.warnings)
    marks.all.push_back(
        {range_of(ast, warning.span), Level::Information, printable(warning.message)});
  return marks;
}

void keep_findings(const std::vector<Mark>& earlier, const Edit& edit, std::vector<Mark>& marks) {
  for (Mark mark : earlier) {
    const std::optional<Range> range = edit.moved(mark.range);
    if (mark.rule == nullptr || !range) continue;
    mark.range = *range;
    const auto is_same = [&](const Mark& other) {
      return other.rule == mark.rule && other.range.start == mark.range.start;
    };
    if (std::ranges::any_of(marks, is_same)) continue;
    for (Mark::Related& related : mark.related) {
      if (related.file.empty()) related.range = edit.moved(related.range).value_or(mark.range);
    }
    marks.push_back(std::move(mark));
  }
}

Json diagnostic_json(const Mark& mark, const std::string& uri) {
  Json out = {{"range", range_json(mark.range)},
              {"severity", static_cast<int>(mark.level)},
              {"source", "solassay"},
              {"message", mark.message}};
  if (mark.rule != nullptr) out["code"] = mark.rule->id;
  for (const Mark::Related& related : mark.related) {
    out["relatedInformation"].push_back(
        {{"location",
          {{"uri", related.file.empty() ? uri : uri_of(related.file)},
           {"range", range_json(related.range)}}},
         {"message", related.message}});
  }
  return out;
}

Json lenses_json(OpenProject& project, syntax::FileId file) {
  constexpr std::size_t kMostBytes = 240;
  const analysis::Protocol& protocol = project.protocol();
  const syntax::Ast& ast = protocol.module.program().ast();
  std::vector<NodeId> contracts;
  std::ranges::copy_if(ast.children(ast.files()[file].root), std::back_inserter(contracts),
                       [&](NodeId item) {
                         return ast.kind(item) == syntax::NodeKind::Contract &&
                                ast[item].keyword == syntax::Keyword::Contract;
                       });
  Json lenses = Json::array();
  std::vector<syntax::Diagnostic> shown_already;
  for (const inspect::Surface& surface : inspect::surfaces_of(protocol, contracts, shown_already)) {
    for (const inspect::SurfaceEntry& entry : surface.entries) {
      if (ast.contract_of(entry.function) != surface.contract) continue;
      std::string what = entry.only_reads ? "only reads" : entry.what();
      if (what.empty()) what = entry.calls.empty() ? "moves no funds" : "moves no funds itself";
      const std::uint32_t start = ast[entry.function].span.begin;
      const std::string title =
          printable(shorten(replace_all(entry.who() + " · " + what, "`", ""), kMostBytes));
      lenses.push_back({{"range", range_json(range_of(ast, {start, start}))},
                        {"command", {{"title", title}, {"command", ""}}}});
    }
  }
  return lenses;
}

}  // namespace solassay::lsp
