#include "audit/advice.h"

#include <algorithm>

#include "audit/findings.h"
#include "audit/fingerprints.h"
#include "base/hash.h"

namespace solassay::audit {

const Rule kModelRule{
    .id = "model",
    .severity = Severity::Medium,
    .confidence = Confidence::Low,
    .title = "A language model reports a defect",
    .why = "A model read the code with its facts. It can be wrong, so its findings only advise.",
    .fix = "Check the model's reasoning against the code."};

namespace {

// A model words one finding in many ways, so the subcategory stands for it where there is one.
std::string kind_of(const Finding& finding) {
  return finding.defect().empty() ? lower(finding.advice.value().name)
                                  : std::string(finding.defect());
}

bool is_turned_off(const Finding& finding, const Settings& settings) {
  const std::vector<const Rule*> rules = find_rules(finding.defect());
  return !rules.empty() &&
         std::ranges::none_of(rules, [&](const Rule* rule) { return settings.runs(*rule); });
}

}  // namespace

void merge_advice(const syntax::Ast& ast, std::vector<Advised> advised, const Settings& settings,
                  Report& report) {
  std::ranges::stable_sort(advised, {}, [](const Advised& one) {
    return std::tuple(one.finding.severity, one.finding.confidence, one.finding.span);
  });
  std::vector<Finding> added;
  for (Advised& one : advised) {
    Finding& finding = one.finding;
    if (is_turned_off(finding, settings)) continue;
    const Span around = one.function ? ast[one.function].span : finding.span;
    const auto native = std::ranges::find_if(report.findings, [&](const Finding& other) {
      const auto is_there = [&](Span span) {
        return around.begin <= span.begin && span.begin < around.end;
      };
      return other.defect() == finding.defect() && other.severity <= finding.severity &&
             (is_there(other.span) || std::ranges::any_of(other.path, is_there, &Remark::span));
    });
    if (native != report.findings.end()) {
      if (!native->trail.empty()) continue;
      native->trail = {{"native", "found", ""}};
      std::ranges::move(finding.trail, std::back_inserter(native->trail));
      continue;
    }
    // Code that several parts show may be reported by each.
    const auto is_same = [&](const Finding& other) {
      return other.span == finding.span &&
             lower(other.advice.value().name) == lower(finding.advice.value().name);
    };
    if (std::ranges::any_of(added, is_same)) continue;
    finding.shape = hash_of({kModelRule.id, kind_of(finding), signature_of(ast, one.function),
                             tokens_of(ast.text(finding.span))})
                        .substr(0, 32);
    added.push_back(std::move(finding));
  }
  give_fingerprints(ast, added);
  std::ranges::move(added, std::back_inserter(report.findings));
  put_in_order(report.findings);
}

}  // namespace solassay::audit
