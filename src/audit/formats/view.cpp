#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "audit/formats/render.h"
#include "inspect/views.h"

namespace solassay::audit {
namespace {

// Such as "2 high, 1 medium".
std::string counts(const View& view, bool are_shown) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kSeverities.spellings.size(); ++i) {
    const auto severity = static_cast<Severity>(i);
    if ((severity <= view.least) == are_shown && view.count(severity) > 0)
      parts.push_back(fmt::format("{} {}", view.count(severity), kSeverities[severity]));
  }
  return join(parts, ", ");
}

std::string review_sentence(const View& view, const ModelReview& review) {
  std::map<std::string, std::size_t> statuses;
  for (const Dismissed& one : review.dismissed) ++statuses[one.status];
  for (const Finding& finding : view.report.findings) {
    if (finding.advice) ++statuses[finding.advice->status];
    if (!finding.advice && finding.trail.size() > 2) ++statuses["also found by a rule"];
  }
  std::vector<std::string> parts;
  parts.reserve(statuses.size());
  for (const auto& [status, count] : statuses) parts.push_back(fmt::format("{} {}", count, status));
  return fmt::format(
      "{} was given {}{}{}. Its findings{}.", printable(review.model),
      count_of(review.parts, "part"),
      review.since ? " with code that changed since " + printable(*review.since) : "",
      review.tool_calls ? ", and made " + count_of(*review.tool_calls, "tool call")
                        : ", and ran without tools",
      parts.empty() ? ": none" : ", which advise: " + join(parts, ", "));
}

std::string since_sentence(const Since& since) {
  const std::size_t older = since.older_findings.value_or(0);
  return fmt::format("Since {}: {} to entry points and guards.{}{}", printable(since.ref),
                     count_of(since.changes.size(), "change"),
                     older > 0 ? fmt::format(" Findings that were there before: {}.", older) : "",
                     since.is_complete ? ""
                                       : " Some of that commit's code could not be analysed, so "
                                         "older findings may show as new.");
}

std::string measured_sentence(const Measured& measured) {
  const auto rate = [](const Measured::Rate& r) {
    return fmt::format("{:.2f} (95% interval {:.2f} to {:.2f})", r.value, r.low, r.high);
  };
  return fmt::format(
      "Measured on {} of {}, at every severity, {} has a recall of {} and a false alarm rate of "
      "{}{}.{}",
      count_of(measured.pairs, "pair"), printable(measured.suite), printable(measured.auditor),
      rate(measured.recall), rate(measured.false_alarms),
      measured.failed > 0 ? "; " + count_of(measured.failed, "job") + " failed" : "",
      measured.is_development ? " These are development scores." : "");
}

}  // namespace

std::string Place::text() const { return fmt::format("{}:{}", printable(file), line); }

std::span<const Finding> View::shown() const {
  return {report.findings.begin(),
          std::ranges::upper_bound(report.findings, least, {}, &Finding::severity)};
}

std::span<const EntryChange> View::changes() const {
  return report.since ? report.since->changes : std::span<const EntryChange>();
}

std::size_t View::count(Severity severity) const {
  return std::ranges::equal_range(report.findings, severity, {}, &Finding::severity).size();
}

Place View::place(Span span) const {
  const syntax::Position begin = ast.position(span.begin);
  const syntax::Position end = ast.position(span.end);
  return {ast.files()[begin.file].name, begin.line, begin.column, end.line, end.column};
}

Excerpt View::excerpt(Span span) const {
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

std::string View::tags(const Finding& finding) {
  std::vector<std::string> parts{std::string(finding.rule->id), std::string(finding.defect()),
                                 finding.advice ? finding.advice->status : ""};
  std::erase(parts, "");
  return printable(join(parts, ", "));
}

std::vector<std::string> View::history(const Finding& finding) {
  std::vector<std::string> lines;
  for (const Witness& step : finding.trail) {
    const std::string reason = join(split(step.reason, "\r\n"), " ");
    lines.push_back(
        fmt::format("{}: {}{}{}", step.by, step.action, reason.empty() ? "" : ": ", reason));
  }
  if (finding.test && !finding.test->file.empty()) lines.push_back("test: " + finding.test->file);
  return lines;
}

std::vector<Remark> View::asides() const {
  std::vector<Remark> all = report.warnings;
  if (!report.review) return all;
  std::ranges::copy(report.review->left_out, std::back_inserter(all));
  for (const Dismissed& one : report.review->dismissed) {
    if (least == Severity::Info && one.span)
      all.push_back({*one.span, fmt::format("the model's \"{}\" was {}: {}", one.name, one.status,
                                            one.reason)});
  }
  return all;
}

std::string View::place_of(const EntryChange& change) const {
  return change.span ? place(*change.span).text() : "";
}

std::vector<std::string> View::stale_lines() const {
  std::vector<std::string> lines;
  lines.reserve(report.stale_entries.size());
  for (const StaleEntry& entry : report.stale_entries) {
    const std::string where = entry.function.empty() ? entry.contract : entry.function;
    lines.push_back(fmt::format("{}: the baseline's `{}`{} no longer matches a finding", entry.file,
                                entry.rule, where.empty() ? "" : " in `" + where + "`"));
  }
  return lines;
}

std::vector<std::string> View::summary() const {
  const std::string files = count_of(report.files, "file");
  const bool are_new = report.in_baseline > 0 || (report.since && report.since->older_findings);
  const std::string kind = are_new ? "new finding" : "finding";
  std::vector<std::string> lines;
  if (!shown().empty()) {
    lines.push_back(
        fmt::format("{} in {}: {}.", count_of(shown().size(), kind), files, counts(*this, true)));
  } else {
    const std::string level =
        least == Severity::Info ? "" : fmt::format(" of {} severity or worse", kSeverities[least]);
    lines.push_back(
        fmt::format("No {}s{} in {}.", kind, level,
                    report.is_complete() ? files : "what could be analysed of " + files));
  }
  if (const std::string hidden = counts(*this, false); !hidden.empty())
    lines.push_back(fmt::format("Not shown: {}; `--all` shows them.", hidden));
  if (report.in_baseline > 0)
    lines.push_back(fmt::format("In the baseline: {}.", report.in_baseline));
  if (!report.stale_entries.empty())
    lines.push_back(
        fmt::format("In the baseline and no longer found: {}; `--write-baseline` drops them.",
                    report.stale_entries.size()));
  if (report.since) lines.push_back(since_sentence(*report.since));
  if (!report.suppressed.empty())
    lines.push_back(fmt::format("Suppressed by comments: {}.", report.suppressed.size()));
  if (std::string left_out = left_out_text(report); !left_out.empty())
    lines.push_back(std::move(left_out));
  if (report.review) lines.push_back(review_sentence(*this, *report.review));
  if (report.measured) lines.push_back(measured_sentence(*report.measured));
  if (!report.is_complete())
    lines.push_back(fmt::format("Incomplete: {} kept some code from being analysed{}.",
                                count_of(report.errors.size(), "error"),
                                report.review ? " or reviewed" : ""));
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

}  // namespace solassay::audit
