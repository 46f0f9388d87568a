#include <nlohmann/json.hpp>

#include "audit/formats/render.h"

namespace solassay::audit {
namespace {

Json remarks_json(const View& view, const std::vector<Remark>& remarks) {
  Json out = Json::array();
  for (const Remark& remark : remarks) {
    const Place at = view.place(remark.span);
    out.push_back({{"file", at.file}, {"line", at.line}, {"message", remark.message}});
  }
  return out;
}

Json review_json(const View& view) {
  if (!view.report.review) return nullptr;
  const ModelReview& review = *view.report.review;
  Json dismissed = Json::array();
  for (const Dismissed& one : review.dismissed) {
    dismissed.push_back({{"name", one.name},
                         {"status", one.status},
                         {"reason", one.reason},
                         {"file", one.span ? Json(view.place(*one.span).file) : Json()},
                         {"line", one.span ? Json(view.place(*one.span).line) : Json()}});
  }
  return {{"model", review.model},
          {"since", or_null(review.since.value_or(""))},
          {"unchanged", review.unchanged},
          {"parts", review.parts},
          {"parts_without_ssa", review.parts_without_slices},
          {"calls", review.calls},
          {"tool_calls", review.tool_calls ? Json(*review.tool_calls) : Json()},
          {"comments", review.has_comments},
          {"docs", review.documents},
          {"cost", review.cost ? Json(*review.cost) : Json()},
          {"left_out", remarks_json(view, review.left_out)},
          {"dismissed", std::move(dismissed)}};
}

Json since_json(const View& view) {
  if (!view.report.since) return nullptr;
  const Since& since = *view.report.since;
  Json changes = Json::array();
  for (const EntryChange& change : since.changes) {
    changes.push_back({{"change", kEntryChanges[change.kind]},
                       {"contract", change.contract},
                       {"function", or_null(change.function)},
                       {"file", change.span ? Json(view.place(*change.span).file) : Json()},
                       {"line", change.span ? Json(view.place(*change.span).line) : Json()},
                       {"message", change.message}});
  }
  return {{"ref", since.ref},
          {"commit", since.commit},
          {"complete", since.is_complete},
          {"older_findings", since.older_findings ? Json(*since.older_findings) : Json()},
          {"changes", std::move(changes)}};
}

Json stale_json(const Report& report) {
  Json out = Json::array();
  for (const StaleEntry& entry : report.stale_entries)
    out.push_back({{"file", entry.file},
                   {"contract", or_null(entry.contract)},
                   {"function", or_null(entry.function)},
                   {"rule", entry.rule}});
  return out;
}

Json measured_json(const std::optional<Measured>& measured) {
  if (!measured) return nullptr;
  Json out = {{"auditor", measured->auditor},
              {"suite", measured->suite},
              {"pairs", measured->pairs},
              {"failed", measured->failed},
              {"development", measured->is_development}};
  for (const auto& [name, rate] :
       {std::pair<std::string, Measured::Rate>{"recall", measured->recall},
        {"fpr", measured->false_alarms}})
    out.update({{name, rate.value}, {name + "_low", rate.low}, {name + "_high", rate.high}});
  return out;
}

Json finding_json(const View& view, const Finding& finding) {
  const Place at = view.place(finding.span);
  const auto& test = finding.test;
  return {{"rule", finding.rule->id},
          {"defect", or_null(finding.defect())},
          {"severity", kSeverities[finding.severity]},
          {"confidence", kConfidences[finding.confidence]},
          {"file", at.file},
          {"line", at.line},
          {"end_line", at.end_line},
          {"column", at.column},
          {"end_column", at.end_column},
          {"contract", or_null(finding.contract)},
          {"function", or_null(finding.function)},
          {"message", finding.message},
          {"remedy", finding.rule->fix},
          {"fingerprint", finding.fingerprint},
          {"path", remarks_json(view, finding.path)},
          {"notes", remarks_json(view, finding.notes)},
          {"status", finding.advice ? Json(finding.advice->status) : Json()},
          {"trail", trail_json(finding)},
          {"test", test ? Json{{"result", test->result},
                               {"detail", test->detail},
                               {"file", or_null(test->file)}}
                        : Json()}};
}

}  // namespace

Json trail_json(const Finding& finding) {
  Json out = Json::array();
  for (const Witness& step : finding.trail)
    out.push_back({{"by", step.by}, {"action", step.action}, {"reason", or_null(step.reason)}});
  return out;
}

Json left_out_json(const Report& report) {
  Json out = Json::array();
  for (const project::LeftOut& one : report.left_out) {
    out.push_back({{"reason", project::kReasons[one.reason]},
                   {"name", one.name},
                   {"files", one.files > 0 ? Json(one.files) : Json()}});
  }
  for (const std::string& rule : report.rules_off)
    out.push_back({{"reason", "rule-off"}, {"name", rule}, {"files", nullptr}});
  return out;
}

std::string to_json(const View& view) {
  Json counts;
  for (const std::string_view name : kSeverities.spellings)
    counts[std::string(name)] = view.count(kSeverities.parse(name));
  const Json head = {{"version", 1},
                     {"complete", view.report.is_complete()},
                     {"files", view.report.files},
                     {"counts", counts},
                     {"suppressed", view.report.suppressed.size()},
                     {"in_baseline", view.report.in_baseline},
                     {"stale_in_baseline", stale_json(view.report)},
                     {"since", since_json(view)},
                     {"left_out", left_out_json(view.report)},
                     {"errors", view.errors()},
                     {"warnings", remarks_json(view, view.report.warnings)},
                     {"review", review_json(view)},
                     {"measured", measured_json(view.report.measured)}};
  std::vector<std::string> findings;
  for (const Finding& finding : view.shown())
    findings.push_back(to_ascii(finding_json(view, finding)));
  std::string out = to_ascii(head);
  out.pop_back();
  return out + ",\"findings\":[\n" + join(findings, ",\n") + "\n]}\n";
}

}  // namespace solassay::audit
