#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "audit/formats/render.h"
#include "base/markdown.h"
#include "inspect/views.h"

namespace solassay::audit {

std::string to_text(const View& view) {
  constexpr std::array kColours = {"1;31", "1;33", "1;36", "1;32", "1;34"};
  const auto paint = [&](const char* style, std::string_view text) {
    return view.has_colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  };
  std::string out;
  for (const Finding& finding : view.shown()) {
    const Place at = view.place(finding.span);
    const auto [before, marked, after] = view.excerpt(finding.span);
    const char* colour = kColours.at(static_cast<std::size_t>(finding.severity));
    out += fmt::format("{}:{}: {}: {} [{}, {} confidence]\n", at.text(), at.column,
                       paint(colour, kSeverities[finding.severity]),
                       paint("1", printable(finding.message)), View::tags(finding),
                       kConfidences[finding.confidence]);
    out += fmt::format("  | {}{}{}\n  | {:{}}{}\n", before, marked, after, "", width_of(before),
                       paint(colour, std::string(std::max<std::size_t>(width_of(marked), 1), '^')));
    for (const Remark& remark : View::remarks(finding))
      out += fmt::format("  {}: {}\n", view.place(remark.span).text(), printable(remark.message));
    for (const std::string& line : View::history(finding)) out += "  " + printable(line) + "\n";
    out += finding.advice ? "\n" : fmt::format("  fix: {}\n\n", finding.rule->fix);
  }
  for (const EntryChange& change : view.changes())
    out += fmt::format("{}{}changed: {}\n", view.place_of(change), change.span ? ": " : "",
                       printable(change.message));
  for (const std::string& line : view.stale_lines()) out += "warning: " + printable(line) + "\n";
  for (const Remark& warning : view.asides())
    out += fmt::format("{}: warning: {}\n", view.place(warning.span).text(),
                       printable(warning.message));
  out += inspect::errors_text(view.errors());
  return out + join(view.summary(), "\n") + "\n";
}

std::string to_markdown(const View& view) {
  std::string out = "# solassay audit\n\n" + markdown_prose(join(view.summary(), " ")) + "\n";
  const auto item = [&](Span span, std::string_view message) {
    return fmt::format("- {}: {}\n", markdown_text(view.place(span).text()),
                       markdown_prose(message));
  };
  if (!view.report.is_complete()) out += "\n## Not analysed\n\n";
  for (const syntax::Diagnostic& error : view.report.errors)
    out += item(error.span, error.message + "; " + error.remedy);
  const std::vector<Remark> asides = view.asides();
  const std::vector<std::string> stale = view.stale_lines();
  if (!asides.empty() || !stale.empty()) out += "\n## Warnings\n\n";
  for (const Remark& warning : asides) out += item(warning.span, warning.message);
  for (const std::string& line : stale) out += "- " + markdown_prose(line) + "\n";
  if (!view.changes().empty()) out += "\n## Entry points and guards that changed\n\n";
  for (const EntryChange& change : view.changes())
    out += change.span ? item(*change.span, change.message)
                       : "- " + markdown_prose(change.message) + "\n";
  for (const Finding& finding : view.shown()) {
    const auto [before, marked, after] = view.excerpt(finding.span);
    // An indented block has no fence that the source could close.
    out +=
        fmt::format("\n## {}: {}\n\n{}, rule `{}` ({}), {} confidence\n\n    {}{}{}\n\n",
                    kSeverities[finding.severity], markdown_prose(finding.message),
                    markdown_text(view.place(finding.span).text()), finding.rule->id,
                    finding.defect().empty() ? "no subcategory" : markdown_text(finding.defect()),
                    kConfidences[finding.confidence], before, marked, after);
    const std::vector<Remark> remarks = View::remarks(finding);
    for (const Remark& remark : remarks) out += item(remark.span, remark.message);
    for (const std::string& line : View::history(finding))
      out += "- " + markdown_prose(line) + "\n";
    out += fmt::format("{}{} **Fix:** {}\n", remarks.empty() && finding.trail.empty() ? "" : "\n",
                       finding.advice ? "In general: " + markdown_prose(finding.why())
                                      : std::string(finding.why()),
                       finding.rule->fix);
  }
  return out;
}

}  // namespace solassay::audit
