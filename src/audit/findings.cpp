#include "audit/findings.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "audit/fingerprints.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "detectors/usage.h"
#include "solidity/syntax/lexer.h"

namespace solassay::audit {
namespace {

using detectors::Alert;
using syntax::Ast;
using syntax::NodeId;
using N = syntax::NodeKind;

// A declaration or a statement with a body stands for its header.
Span span_of(const Ast& ast, NodeId id) {
  Span span = ast[id].span;
  const N kind = ast.kind(id);
  if (kind == N::Contract || kind == N::Struct) return {span.begin, ast[id].name.end};
  if (kind == N::Assembly) return {span.begin, span.begin + 8};
  if (kind >= N::If && kind <= N::For)
    return {span.begin,
            span.begin + static_cast<std::uint32_t>(
                             syntax::lex_code(ast.text(id).substr(0, 8), 1).front().length)};
  const NodeId body = kind == N::Function || kind == N::Modifier ? ast.callable(id).body : NodeId{};
  if (body)
    span.end = span.begin + static_cast<std::uint32_t>(
                                trim(ast.text({span.begin, ast[body].span.begin})).size());
  return span;
}

// Alerts that make one finding. The first is shown.
struct Group {
  std::vector<Alert> alerts;
  bool is_suppressed = false;
};

bool is_serious(const Alert& alert) { return alert.severity <= Severity::Medium; }

// Whether the alert is about a call or a missing guard, of which one place can stand for many.
bool has_operation(const Alert& alert) {
  return is_serious(alert) && !alert.path.empty() &&
         (alert.entry || alert.node == alert.path.front().node);
}

// Each heir of a contract finds its base's defects again.
void add_to(Group& group, Alert alert) {
  const auto has_its_path = [&](const Alert& other) {
    return std::ranges::equal(alert.path, other.path, {}, &detectors::Step::node,
                              &detectors::Step::node);
  };
  if (has_operation(alert) && std::ranges::none_of(group.alerts, has_its_path))
    group.alerts.push_back(std::move(alert));
}

std::vector<Group> merge(std::vector<Alert> alerts, const std::vector<bool>& are_suppressed) {
  const auto key = [&](std::size_t i) {
    const Alert& alert = alerts[i];
    return std::tuple<NodeId, std::string_view, bool>(alert.node, alert.rule->id,
                                                      are_suppressed[i]);
  };
  std::vector<std::size_t> order(alerts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::tuple(key(i), alerts[i].severity, alerts[i].entry);
  });
  std::vector<Group> groups;
  std::map<NodeId, std::size_t> by_entry;  // The groups with the present key.
  for (std::size_t n = 0; n < order.size(); ++n) {
    const std::size_t i = order[n];
    if (n == 0 || key(order[n - 1]) != key(i)) by_entry.clear();
    if (!by_entry.empty() && !is_serious(alerts[i])) continue;
    // One helper that two entry points misuse is two things to mend.
    const auto [group, is_new] = by_entry.try_emplace(alerts[i].entry, groups.size());
    if (is_new) {
      groups.push_back({.is_suppressed = are_suppressed[i]});
      groups.back().alerts.push_back(std::move(alerts[i]));
    } else {
      add_to(groups[group->second], std::move(alerts[i]));
    }
  }
  return groups;
}

void lower_superseded(std::vector<Group>& groups) {
  const auto node_of = [](const Group& group) { return group.alerts.front().node; };
  for (const Group& group : groups) {
    const Alert& alert = group.alerts.front();
    if (alert.rule->supersedes.empty() || !is_serious(alert)) continue;
    const std::vector<std::string> lesser = split(alert.rule->supersedes, " ");
    for (Group& other : std::ranges::equal_range(groups, alert.node, {}, node_of)) {
      Alert& shown = other.alerts.front();
      shown.lower_to(Severity::Low, std::ranges::find(lesser, shown.rule->id) != lesser.end());
    }
  }
}

std::vector<Remark> remarks_of(const Ast& ast, const std::vector<detectors::Step>& steps) {
  std::vector<Remark> remarks;
  remarks.reserve(steps.size());
  for (const detectors::Step& step : steps)
    remarks.push_back({span_of(ast, step.node), step.message});
  return remarks;
}

Finding finding_of(const Ast& ast, const Alert& alert) {
  return {.rule = alert.rule,
          .severity = alert.severity,
          .confidence = alert.confidence,
          .span = span_of(ast, alert.node),
          .message = alert.message,
          .path = remarks_of(ast, alert.path),
          .notes = remarks_of(ast, alert.notes),
          .form = alert.form};
}

Operation operation_of(const Ast& ast, const Alert& alert) {
  Operation operation{"", alert.severity, alert.message, remarks_of(ast, alert.path),
                      remarks_of(ast, alert.notes)};
  std::string code;
  for (const Remark& step : std::span(operation.path).subspan(1))
    code += tokens_of(ast.text(step.span)) + "\n";
  operation.shape = hash_of({code}).substr(0, 16);
  return operation;
}

Finding finding_of(const Ast& ast, const Group& group, const Settings& settings) {
  const Alert& alert = group.alerts.front();
  const NodeId function = detectors::function_around(ast, alert.node);
  const NodeId contract = ast.contract_of(alert.node);
  Finding finding = finding_of(ast, alert);
  finding.contract = contract ? ast.name(contract) : "";
  finding.function = function ? ast.short_name(function) : "";
  finding.is_suppressed = group.is_suppressed;
  // A new modifier or a new base leaves a finding on the header the same.
  const bool is_header = alert.node == function || alert.node == contract;
  const std::string code = is_header ? "" : tokens_of(ast.text(finding.span));
  const std::string entry = is_serious(alert) ? signature_of(ast, alert.entry) : "";
  finding.shape = hash_of({alert.rule->id,
                           function ? signature_of(ast, function) : finding.contract, code, entry})
                      .substr(0, 32);
  if (has_operation(alert)) {
    for (const Alert& one : group.alerts) finding.operations.push_back(operation_of(ast, one));
  }
  if (const auto set = settings.severities.find(finding.rule); set != settings.severities.end()) {
    finding.severity = set->second.value_or(finding.severity);
    for (Operation& operation : finding.operations) operation.severity = finding.severity;
  }
  return finding;
}

}  // namespace

std::vector<Finding> to_findings(const Ast& ast, std::vector<Alert> alerts,
                                 const Settings& settings, const Suppressions& suppressions) {
  std::vector<bool> are_suppressed(alerts.size());
  for (std::size_t i = 0; i < alerts.size() && !suppressions.empty(); ++i)
    are_suppressed[i] = suppressions.covers(finding_of(ast, alerts[i]));
  std::vector<Group> groups = merge(std::move(alerts), are_suppressed);
  lower_superseded(groups);
  std::vector<Finding> findings(groups.size());
  parallel_for(groups.size(),
               [&](std::size_t i) { findings[i] = finding_of(ast, groups[i], settings); });
  give_fingerprints(ast, findings);
  put_in_order(findings);
  return findings;
}

void put_in_order(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.severity, finding.advice.has_value(),
                      finding.severity <= Severity::Medium ? finding.confidence : Confidence::High,
                      finding.span.begin);
  });
}

}  // namespace solassay::audit
