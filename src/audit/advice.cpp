#include "audit/advice.h"

#include <algorithm>

#include <array>
#include "audit/findings.h"
#include "audit/fingerprints.h"
#include "base/hash.h"
#include "findings/likeness.h"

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

// Subcategories that one defect goes by. A function has only one late write or missing guard to
// mend, however many lines show it.
struct Family {
  std::string_view defects;
  bool is_of_function = false;
};

constexpr std::array<Family, 8> kFamilies{{{" 1A 8K ", true},
                                           {" 6A 6B 6C 6D 10C 11I ", true},
                                           {" 1B 1E 6B "},
                                           {" 3A 11H "},
                                           {" 3B 4C 4D "},
                                           {" 2A 2C 2F 2G "},
                                           {" 7C 11E "},
                                           {" 2B 11A 11C "}}};
// Of a model's name and definition to a rule's title and reason, where the classifier disagrees.
constexpr double kSameWords = 0.35;

bool has_same_cause(const syntax::Ast& ast, const Advised& one, const Finding& native) {
  const Finding& finding = one.finding;
  const auto lies_in = [&](Span around) {
    const auto is_there = [&](Span span) {
      return around.begin <= span.begin && span.begin < around.end;
    };
    return is_there(native.span) || std::ranges::any_of(native.path, is_there, &Remark::span);
  };
  // A statement may run over several lines.
  const bool is_on_line = lies_in(finding.span) || (native.span.begin <= finding.span.begin &&
                                                    finding.span.begin < native.span.end &&
                                                    native.node && native.node != one.function);
  const bool is_in_function = one.function && lies_in(ast[one.function].span);
  const bool is_on_header = one.function && finding.span.begin <= ast[one.function].span.begin;
  if (finding.defect() == native.defect() && (is_on_line || (is_in_function && is_on_header)))
    return true;
  for (const Family& family : kFamilies) {
    const auto has = [&](std::string_view defect) {
      return contains(family.defects, " " + std::string(defect) + " ");
    };
    if (has(finding.defect()) && has(native.defect()) &&
        (is_on_line || (is_in_function && family.is_of_function)))
      return true;
  }
  const Advice& advice = finding.advice.value();
  return is_on_line && likeness(advice.name + " " + advice.definition,
                                std::string(native.rule->title) + " " +
                                    std::string(native.rule->why)) >= kSameWords;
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
    const auto native = std::ranges::find_if(report.findings, [&](const Finding& other) {
      return other.severity <= finding.severity && has_same_cause(ast, one, other);
    });
    if (native != report.findings.end()) {
      if (native->trail.empty()) native->trail = {{"native", "found", ""}};
      finding.trail.front().reason = finding.message;
      std::ranges::move(finding.trail, std::back_inserter(native->trail));
      continue;
    }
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
