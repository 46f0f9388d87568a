// SARIF 2.1.0, as GitHub's code scanning reads it.
#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "audit/formats/render.h"
#include "base/version.h"
#include "rules/catalogue.h"

namespace solassay::audit {
namespace {

std::string uri_of(std::string_view file) {
  std::string out;
  for (const char c : file) {
    const bool is_plain = is_letter(c) || is_digit(c) || contains("/.-_~", {&c, 1});
    out += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return out;
}

// Braces are placeholders in a message, and brackets make links. GitHub also reads some Markdown
// there and has its own idea of an escape, so what would be a link or a tag is taken apart.
Json message(std::string_view text) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const std::string_view rest = text.substr(i + 1);
    if (c == '{' || c == '}') out += c;
    if (c == '[' || c == ']' || c == '\\') out += '\\';
    out += c;
    const bool starts_tag = c == '<' && !rest.empty() && (is_letter(rest[0]) || rest[0] == '/');
    if (starts_tag || (c == ']' && rest.starts_with('(')) || (c == ':' && rest.starts_with("//")) ||
        (c == '.' && i >= 3 && lower(text.substr(i - 3, 3)) == "www"))
      out += ' ';
  }
  return {{"text", out}};
}

Json location(const View& view, Span span, std::string_view text = {}) {
  const Place at = view.place(span);
  const Json region = {{"startLine", at.line},
                       {"startColumn", at.column},
                       {"endLine", at.end_line},
                       {"endColumn", at.end_column}};
  const std::string& path = view.ast.files()[view.ast.position(span.begin).file].path;
  Json out = {
      {"physicalLocation", {{"artifactLocation", {{"uri", uri_of(path)}}}, {"region", region}}}};
  if (!text.empty()) out["message"] = message(text);
  return out;
}

const char* level_of(Severity severity) {
  return severity == Severity::High ? "error" : (severity == Severity::Medium ? "warning" : "note");
}

// A model's findings advise, so none is an error.
Severity severity_of(const Finding& finding) {
  return finding.advice ? std::max(finding.severity, Severity::Medium) : finding.severity;
}

// GitHub gives every result its rule's `security-severity`, and without one the result's own level.
// So a rule has one only if its results agree.
std::optional<Severity> severity_of(const View& view, const Rule& rule) {
  std::optional<Severity> common;
  for (const Finding& finding : view.shown()) {
    if (finding.rule != &rule) continue;
    if (common && common != severity_of(finding)) return std::nullopt;
    common = severity_of(finding);
  }
  return common.value_or(rule.severity);
}

Json rule_sarif(const View& view, const Rule& rule) {
  constexpr std::array kScores = {"8.0", "5.5", "2.0"};
  Json properties = {{"tags", Json::array({rule.defect.empty() ? rule.id : rule.defect})},
                     {"precision", kConfidences[rule.confidence]}};
  if (rule.severity <= Severity::Low) properties["tags"].push_back("security");
  if (const auto severity = severity_of(view, rule); severity && severity <= Severity::Low)
    properties["security-severity"] = kScores.at(static_cast<std::size_t>(*severity));
  return {{"id", rule.id},
          {"shortDescription", message(rule.title)},
          {"fullDescription", message(rule.why)},
          {"help", message(rule.fix)},
          {"defaultConfiguration", {{"level", level_of(rule.severity)}}},
          {"properties", properties}};
}

Json result_sarif(const View& view, const Finding& finding) {
  // The rule of a model's findings comes after the catalogue.
  const auto rules = rules::catalogue();
  Json out = {{"ruleId", finding.rule->id},
              {"ruleIndex", std::ranges::find(rules, finding.rule) - rules.begin()},
              {"level", level_of(severity_of(finding))},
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

std::string to_sarif(const View& view) {
  Json rules = Json::array();
  for (const Rule* rule : rules::catalogue()) rules.push_back(rule_sarif(view, *rule));
  if (view.report.review) rules.push_back(rule_sarif(view, solassay::audit::kModelRule));
  Json results = Json::array();
  for (const Finding& finding : view.shown()) results.push_back(result_sarif(view, finding));
  Json notifications = Json::array();
  // A notification at the level `error` says that the run failed, and GitHub then drops every
  // alert.
  const auto notify = [&](Span span, std::string_view text) {
    notifications.push_back({{"level", "warning"},
                             {"message", message(text)},
                             {"locations", Json::array({location(view, span)})}});
  };
  for (const syntax::Diagnostic& error : view.report.errors)
    notify(error.span, "not analysed: " + error.message + "; " + error.remedy);
  for (const Remark& warning : view.asides()) notify(warning.span, warning.message);
  if (const std::string left_out = left_out_text(view.report); !left_out.empty())
    notifications.push_back({{"level", "note"}, {"message", message(left_out)}});

  Json run;
  run["tool"]["driver"] = {
      {"name", "solassay"}, {"semanticVersion", program_version()}, {"rules", std::move(rules)}};
  run["invocations"][0] = {{"executionSuccessful", true},
                           {"toolExecutionNotifications", std::move(notifications)}};
  run["columnKind"] = "unicodeCodePoints";
  run["properties"] = {{"complete", view.report.is_complete()},
                       {"suppressed", view.report.suppressed.size()},
                       {"in_baseline", view.report.in_baseline},
                       {"left_out", left_out_json(view.report)}};
  run["results"] = std::move(results);
  Json log = {{"$schema",
               "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
               "sarif-schema-2.1.0.json"},
              {"version", "2.1.0"}};
  log["runs"][0] = std::move(run);
  return to_ascii(log, 1) + "\n";
}

}  // namespace solassay::audit
