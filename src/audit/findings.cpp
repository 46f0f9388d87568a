#include "audit/findings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/storage/usage.h"
#include "audit/fingerprints.h"
#include "base/hash.h"
#include "base/parallel.h"

namespace solassay::audit {
namespace {

using syntax::Ast;

bool is_serious(const Finding& finding) { return finding.severity <= Severity::Medium; }

// Whether it is about a call or a missing guard, of which one place can stand for many.
bool has_operation(const Finding& finding) {
  return is_serious(finding) && !finding.path.empty() &&
         (finding.entry || finding.span == finding.path.front().span);
}

// Each heir of a contract finds its base's defects again, by the same path.
void add_operation(Finding& shown, const Finding& other) {
  const auto has_its_path = [&](const Operation& known) {
    return std::ranges::equal(other.path, known.path, {}, &Remark::span, &Remark::span);
  };
  if (has_operation(other) && std::ranges::none_of(shown.operations, has_its_path))
    shown.operations.push_back({"", other.severity, other.message, other.path, other.notes});
}

// A finding is large, so it is picked and sorted by reference, and moved once.
std::vector<Finding> taken(std::span<const std::reference_wrapper<Finding>> findings) {
  std::vector<Finding> all;
  all.reserve(findings.size());
  for (Finding& finding : findings) all.push_back(std::move(finding));
  return all;
}

// The worst of those at one place stands for the rest.
std::vector<Finding> merge(std::vector<Finding*> order) {
  const auto key = [](const Finding* one) {
    return std::tuple(one->node, one->rule->id, one->is_suppressed);
  };
  std::ranges::stable_sort(order, {}, [&](const Finding* one) {
    return std::tuple(key(one), one->severity, one->entry);
  });
  std::vector<std::reference_wrapper<Finding>> merged;
  std::map<NodeId, std::size_t> by_entry;  // Those with the present key.
  for (Finding* one : order) {
    if (merged.empty() || key(&merged.back().get()) != key(one)) by_entry.clear();
    if (!by_entry.empty() && !is_serious(*one)) continue;
    // One helper that two entry points misuse is two things to mend.
    const auto [shown, is_new] = by_entry.try_emplace(one->entry, merged.size());
    if (is_new) merged.emplace_back(*one);
    add_operation(merged[shown->second], *one);
  }
  return taken(merged);
}

void lower_superseded(std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    if (finding.rule->supersedes.empty() || !is_serious(finding)) continue;
    const std::vector<std::string> lesser = split(finding.rule->supersedes, " ");
    for (Finding& other : std::ranges::equal_range(findings, finding.node, {}, &Finding::node)) {
      if (std::ranges::find(lesser, other.rule->id) != lesser.end())
        other.severity = std::max(other.severity, Severity::Low);
    }
  }
}

void give_shapes(const Ast& ast, Finding& finding) {
  const NodeId function = analysis::function_around(ast, finding.node);
  const NodeId contract = ast.contract_of(finding.node);
  finding.contract = contract ? ast.name(contract) : "";
  finding.function = function ? ast.short_name(function) : "";
  // A new modifier or a new base leaves a finding on the header the same.
  const bool is_header = finding.node == function || finding.node == contract;
  const std::string code = is_header ? "" : tokens_of(ast.text(finding.span));
  const std::string entry = is_serious(finding) ? signature_of(ast, finding.entry) : "";
  finding.shape = hash_of({finding.rule->id,
                           function ? signature_of(ast, function) : finding.contract, code, entry})
                      .substr(0, 32);
  if (!has_operation(finding)) finding.operations.clear();
  for (Operation& operation : finding.operations) {
    std::string steps;
    for (const Remark& step : std::span(operation.path).subspan(1))
      steps += tokens_of(ast.text(step.span)) + "\n";
    operation.shape = hash_of({steps}).substr(0, 16);
  }
}

void set_severity(const Settings& settings, Finding& finding) {
  const auto set = settings.severities.find(finding.rule);
  if (set == settings.severities.end()) return;
  finding.severity = set->second.value_or(finding.severity);
  for (Operation& operation : finding.operations) operation.severity = finding.severity;
}

}  // namespace

std::vector<Finding> finish(const Ast& ast, std::vector<Finding*> found, const Settings& settings,
                            Suppressions& suppressions) {
  for (Finding* one : found) one->is_suppressed = suppressions.covers(*one);
  std::vector<Finding> findings = merge(std::move(found));
  lower_superseded(findings);
  parallel_for(findings.size(), [&](std::size_t i) {
    give_shapes(ast, findings[i]);
    set_severity(settings, findings[i]);
  });
  give_fingerprints(ast, findings);
  put_in_order(findings);
  return findings;
}

void fold(std::vector<Finding>& findings) {
  std::map<std::tuple<const Rule*, NodeId, Span>, std::size_t> by_place;
  std::map<std::tuple<const Rule*, NodeId, NodeId>, std::size_t> by_cause;
  std::vector<Finding> kept;
  kept.reserve(findings.size());
  for (Finding& finding : findings) {
    // Two late writes behind one helper are two things to mend.
    const std::tuple place(finding.rule, finding.node,
                           finding.notes.empty() ? Span{} : finding.notes.front().span);
    const std::tuple cause(finding.rule, finding.entry, finding.cause);
    const bool has_place = is_serious(finding) && finding.entry && !finding.path.empty();
    const bool has_cause = is_serious(finding) && finding.cause;
    std::size_t at = kept.size();
    if (has_cause && by_cause.contains(cause)) {
      at = by_cause[cause];
      if (!by_place.contains(place)) kept[at].notes.push_back({finding.span, "also here"});
    } else if (has_place && by_place.contains(place)) {
      at = by_place[place];
      kept[at].notes.push_back(
          {finding.path.front().span, "also through " + finding.path.front().message});
    } else {
      kept.push_back(std::move(finding));
    }
    if (has_place) by_place.emplace(place, at);
    if (has_cause) by_cause.emplace(cause, at);
  }
  findings = std::move(kept);
}

void put_in_order(std::vector<Finding>& findings) {
  std::vector<std::reference_wrapper<Finding>> order(findings.begin(), findings.end());
  std::ranges::stable_sort(order, {}, [](const Finding& finding) {
    return std::tuple(finding.severity, finding.advice.has_value(),
                      finding.severity <= Severity::Medium ? finding.confidence : Confidence::High,
                      finding.span.begin);
  });
  findings = taken(order);
}

}  // namespace solassay::audit
