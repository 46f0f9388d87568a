// The formats that programs read: our own JSON, and SARIF 2.1.0.
#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/version.h"
#include "detectors/rules/catalogue.h"
#include "report/audit/render.h"

namespace solassay::report::audit {
namespace {

using detectors::kConfidences;
using detectors::kSeverities;

Json remarks_json(const View& view, const std::vector<Remark>& remarks) {
  Json out = Json::array();
  for (const Remark& remark : remarks) {
    const Place at = view.place(remark.span);
    out.push_back({{"file", at.file}, {"line", at.line}, {"message", remark.message}});
  }
  return out;
}

Json trail_json(const Finding& finding) {
  Json out = Json::array();
  for (const Witness& step : finding.trail)
    out.push_back({{"by", step.by}, {"action", step.action}, {"reason", or_null(step.reason)}});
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
          {"parts", review.parts},
          {"parts_without_ssa", review.parts_without_slices},
          {"calls", review.calls},
          {"cost", review.cost},
          {"left_out", remarks_json(view, review.left_out)},
          {"dismissed", std::move(dismissed)}};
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

std::string uri_of(std::string_view file) {
  std::string out;
  for (const char c : file) {
    const bool is_plain = is_letter(c) || is_digit(c) || contains("/.-_~", {&c, 1});
    out += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return out;
}

// Braces are placeholders in a message, and brackets make links.
Json message(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (c == '{' || c == '}') out += c;
    if (c == '[' || c == ']' || c == '\\') out += '\\';
    out += c;
  }
  return {{"text", out}};
}

Json location(const View& view, syntax::Span span, std::string_view text = {}) {
  const Place at = view.place(span);
  const Json region = {{"startLine", at.line},
                       {"startColumn", at.column},
                       {"endLine", at.end_line},
                       {"endColumn", at.end_column}};
  Json out = {
      {"physicalLocation", {{"artifactLocation", {{"uri", uri_of(at.file)}}}, {"region", region}}}};
  if (!text.empty()) out["message"] = message(text);
  return out;
}

const char* level_of(Severity severity) {
  return severity == Severity::High ? "error" : (severity == Severity::Medium ? "warning" : "note");
}

Json rule_sarif(const Rule& rule) {
  constexpr std::array kScores = {"8.0", "5.5", "2.0"};
  Json properties = {{"tags", Json::array({rule.defect.empty() ? rule.id : rule.defect})},
                     {"precision", kConfidences[rule.confidence]}};
  if (rule.severity <= Severity::Low) {
    properties["tags"].push_back("security");
    properties["security-severity"] = kScores.at(static_cast<std::size_t>(rule.severity));
  }
  return {{"id", rule.id},
          {"shortDescription", message(rule.title)},
          {"fullDescription", message(rule.why)},
          {"help", message(rule.fix)},
          {"defaultConfiguration", {{"level", level_of(rule.severity)}}},
          {"properties", properties}};
}

Json result_sarif(const View& view, const Finding& finding) {
  // The rule of a model's findings comes after the catalogue. They advise, so none is an error.
  const auto rules = detectors::catalogue();
  Json out = {{"ruleId", finding.rule->id},
              {"ruleIndex", std::ranges::find(rules, finding.rule) - rules.begin()},
              {"level", level_of(std::max(finding.severity,
                                          finding.advice ? Severity::Medium : Severity::High))},
              {"message", message(finding.message)},
              {"locations", Json::array({location(view, finding.span)})},
              {"partialFingerprints", {{"solassay/v1", finding.fingerprint}}},
              {"properties",
               {{"defect", or_null(finding.defect())},
                {"severity", kSeverities[finding.severity]},
                {"confidence", kConfidences[finding.confidence]}}}};
  if (!finding.trail.empty()) out["properties"]["trail"] = trail_json(finding);
  Json steps = Json::array();
  for (const Remark& step : finding.path)
    steps.push_back({{"location", location(view, step.span, step.message)}});
  if (!steps.empty()) out["codeFlows"][0]["threadFlows"][0]["locations"] = std::move(steps);
  for (std::size_t i = 0; i < finding.notes.size(); ++i) {
    out["relatedLocations"].push_back(
        location(view, finding.notes[i].span, finding.notes[i].message));
    out["relatedLocations"].back()["id"] = i;
  }
  return out;
}

}  // namespace

std::string to_json(const View& view) {
  Json counts;
  for (const std::string_view name : kSeverities.spellings)
    counts[std::string(name)] = view.count(kSeverities.parse(name));
  const Json head = {{"version", 1},
                     {"complete", view.report.is_complete()},
                     {"files", view.report.files},
                     {"counts", counts},
                     {"suppressed", view.report.suppressed},
                     {"in_baseline", view.report.in_baseline},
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

std::string to_sarif(const View& view) {
  Json rules = Json::array();
  for (const Rule* rule : detectors::catalogue()) rules.push_back(rule_sarif(*rule));
  if (view.report.review) rules.push_back(rule_sarif(solassay::audit::kModelRule));
  Json results = Json::array();
  for (const Finding& finding : view.shown()) results.push_back(result_sarif(view, finding));
  Json notifications = Json::array();
  const auto notify = [&](const char* level, syntax::Span span, std::string_view text) {
    notifications.push_back({{"level", level},
                             {"message", message(text)},
                             {"locations", Json::array({location(view, span)})}});
  };
  for (const syntax::Diagnostic& error : view.report.errors)
    notify("error", error.span, error.message);
  for (const Remark& warning : view.asides()) notify("warning", warning.span, warning.message);

  Json run;
  run["tool"]["driver"] = {
      {"name", "solassay"}, {"semanticVersion", program_version()}, {"rules", std::move(rules)}};
  run["invocations"][0] = {{"executionSuccessful", view.report.is_complete()},
                           {"toolExecutionNotifications", std::move(notifications)}};
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  Json log = {{"$schema",
               "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
               "sarif-schema-2.1.0.json"},
              {"version", "2.1.0"}};
  log["runs"][0] = std::move(run);
  return to_ascii(log, 1) + "\n";
}

}  // namespace solassay::report::audit
