#include <fmt/core.h>
#include <algorithm>

#include "inspect/views.h"
#include "report/audit/render.h"

namespace solassay::report::audit {
namespace {

// Such as "2 high, 1 medium".
std::string counts(const View& view, bool are_shown) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < detectors::kSeverities.spellings.size(); ++i) {
    const auto severity = static_cast<Severity>(i);
    if ((severity <= view.least) == are_shown && view.count(severity) > 0)
      parts.push_back(fmt::format("{} {}", view.count(severity), detectors::kSeverities[severity]));
  }
  return join(parts, ", ");
}

}  // namespace

std::string Place::text() const { return fmt::format("{}:{}", printable(file), line); }

std::span<const Finding> View::shown() const {
  return {report.findings.begin(),
          std::ranges::upper_bound(report.findings, least, {}, &Finding::severity)};
}

std::size_t View::count(Severity severity) const {
  return std::ranges::equal_range(report.findings, severity, {}, &Finding::severity).size();
}

Place View::place(syntax::Span span) const {
  const syntax::Position begin = ast.position(span.begin);
  const syntax::Position end = ast.position(span.end);
  return {ast.files()[begin.file].name, begin.line, begin.column, end.line, end.column};
}

Excerpt View::excerpt(syntax::Span span) const {
  const syntax::Position at = ast.position(span.begin);
  const std::string_view line = ast.line_text(at.file, at.line);
  const std::size_t from = std::min<std::size_t>(
      span.begin - ast.files()[at.file].line_starts[at.line - 1], line.size());
  const std::size_t to = std::min<std::size_t>(from + span.end - span.begin, line.size());
  const auto shown = [](std::string_view part) {
    return printable(replace_all(shorten(part, 120), "\t", " "));
  };
  std::string_view before = line.substr(0, from);
  before.remove_prefix(std::min(before.find_first_not_of(" \t"), before.size()));
  return {before.size() > 100 ? "... " : shown(before), shown(line.substr(from, to - from)),
          shown(line.substr(to))};
}

std::vector<Remark> View::remarks(const Finding& finding) {
  std::vector<Remark> all;
  const bool is_plain = finding.path.size() == 2 && finding.path.back().span == finding.span &&
                        finding.path.front().message.ends_with("`" + finding.function + "`");
  for (const Remark& step :
       is_plain || finding.severity > Severity::Medium ? std::span<const Remark>() : finding.path) {
    if (step.span != finding.span) all.push_back(step);
  }
  all.insert(all.end(), finding.notes.begin(), finding.notes.end());
  return all;
}

std::vector<std::string> View::summary() const {
  const std::string files = count_of(report.files, "file");
  const std::string kind = report.in_baseline > 0 ? "new finding" : "finding";
  std::vector<std::string> lines;
  if (!shown().empty()) {
    lines.push_back(
        fmt::format("{} in {}: {}.", count_of(shown().size(), kind), files, counts(*this, true)));
  } else {
    const std::string level = least == Severity::Info ? ""
                                                      : fmt::format(" of {} severity or worse",
                                                                    detectors::kSeverities[least]);
    lines.push_back(
        fmt::format("No {}s{} in {}.", kind, level,
                    report.is_complete() ? files : "what could be analysed of " + files));
  }
  if (const std::string hidden = counts(*this, false); !hidden.empty())
    lines.push_back(fmt::format("Not shown: {}; `--all` shows them.", hidden));
  if (report.in_baseline > 0)
    lines.push_back(fmt::format("In the baseline: {}.", report.in_baseline));
  if (report.suppressed > 0)
    lines.push_back(fmt::format("Suppressed by comments: {}.", report.suppressed));
  if (!report.is_complete())
    lines.push_back(fmt::format("Incomplete: {} kept some code from being analysed.",
                                count_of(report.errors.size(), "error")));
  return lines;
}

Json View::errors() const { return inspect::errors_json(ast, report.errors); }

std::string render(const View& view, Format format) {
  // clang-format off
  switch (format) {
    case Format::Json: return to_json(view);
    case Format::Sarif: return to_sarif(view);
    case Format::Markdown: return to_markdown(view);
    case Format::Html: return to_html(view);
    case Format::Text: break;
  }
  // clang-format on
  return to_text(view);
}

}  // namespace solassay::report::audit
