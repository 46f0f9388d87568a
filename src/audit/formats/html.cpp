#include <nlohmann/json.hpp>

#include "audit/formats/render.h"
#include "base/page.h"

namespace solassay::audit {
namespace {

// The pieces of a message, of which every second one is code.
Json pieces(std::string_view text) {
  Json out = Json::array();
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find('`', from), text.size());
    out.push_back({{"text", text.substr(from, to - from)}, {"is_code", out.size() % 2 == 1}});
    from = to + 1;
  }
  return out;
}

Json remark_json(const View& view, Span span, std::string_view message) {
  const auto [before, marked, after] = view.excerpt(span);
  return {{"place", view.place(span).text()},
          {"message", pieces(message)},
          {"before", before},
          {"marked", marked},
          {"after", after}};
}

}  // namespace

std::string to_html(const View& view) {
  const std::vector<std::string> summary = view.summary();
  Json page = {{"headline", summary.front()},
               {"summary", pieces(join({summary.begin() + 1, summary.end()}, " "))},
               {"problems", Json::array()},
               {"findings", Json::array()}};
  for (const syntax::Diagnostic& error : view.report.errors)
    page["problems"].push_back(remark_json(view, error.span, error.message + "; " + error.remedy));
  for (const Remark& warning : view.asides())
    page["problems"].push_back(remark_json(view, warning.span, warning.message));
  for (const Finding& finding : view.shown()) {
    Json one = remark_json(view, finding.span, finding.message);
    one.update({{"severity", kSeverities[finding.severity]},
                {"confidence", kConfidences[finding.confidence]},
                {"tags", View::tags(finding)},
                {"history", View::history(finding)},
                {"why", pieces(finding.why())},
                {"fix", pieces(finding.rule->fix)},
                {"remarks", Json::array()}});
    for (const Remark& remark : View::remarks(finding))
      one["remarks"].push_back(remark_json(view, remark.span, remark.message));
    page["findings"].push_back(std::move(one));
  }
  return fill_page("report/audit.html", page, {});
}

}  // namespace solassay::audit
