#include "bench/report/report.h"

#include "bench/report/data.h"
#include "bench/report/document.h"
#include "bench/report/html.h"
#include "bench/report/plain.h"
#include "bench/report/screen.h"

namespace solassay::bench::report {

using score::Policy;

Report::Report(const score::Results& scored, Policy wanted)
    : results(scored),
      policy(scored.has_pairs() ? wanted : Policy::Paper),
      verdict(score::decide(scored, policy)),
      questions(score::answer_questions(scored, policy)) {}

std::vector<Policy> Report::policies() const {
  if (!results.has_pairs()) return {policy};
  return {policy, policy == Policy::Strict ? Policy::Paper : Policy::Strict};
}

void require_table_or_json(Format format) {
  if (format == Format::Table || format == Format::Json) return;
  throw Error("this output has no `" + kFormats[format] + "` form",
              "use `--format table` or `--format json`");
}

std::string render(const Report& report, Format format, const Stores& stores, bool full) {
  switch (format) {
    case Format::Json:
      return to_json(report);
    case Format::Csv:
      return to_csv(report);
    case Format::Markdown:
      return to_markdown(compose(report, Depth::Full));
    case Format::Html:
      return to_html(report, stores);
    case Format::Table:
      break;
  }
  return full ? to_terminal(compose(report, Depth::Brief)) : to_screen(report);
}

}  // namespace solassay::bench::report
