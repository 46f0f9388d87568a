#include "audit/findings.h"

#include <algorithm>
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

void merge(std::vector<Alert>& alerts) {
  const auto order = [](const Alert& alert) {
    return std::tuple(alert.node, alert.rule->id, alert.severity, alert.entry);
  };
  std::ranges::stable_sort(alerts, {}, order);
  std::vector<Alert> kept;
  std::size_t first = 0;  // Of those kept at this node.
  for (Alert& alert : alerts) {
    if (kept.empty() || kept.back().node != alert.node) first = kept.size();
    // One helper that two entry points misuse is two things to mend.
    const auto covers = [&](const Alert& other) {
      return other.rule == alert.rule &&
             (alert.severity > Severity::Medium || other.entry == alert.entry);
    };
    if (std::ranges::none_of(std::span(kept).subspan(std::max(
                                 first, kept.size() - std::min<std::size_t>(kept.size(), 64))),
                             covers))
      kept.push_back(std::move(alert));
  }
  for (const Alert& alert : kept) {
    if (alert.rule->supersedes.empty() || alert.severity > Severity::Medium) continue;
    const std::vector<std::string> lesser = split(alert.rule->supersedes, " ");
    for (Alert& other : std::ranges::equal_range(kept, alert.node, {}, &Alert::node))
      other.lower_to(Severity::Low, std::ranges::find(lesser, other.rule->id) != lesser.end());
  }
  alerts = std::move(kept);
}

Finding finding_of(const Ast& ast, Alert& alert) {
  const NodeId function = detectors::function_around(ast, alert.node);
  const NodeId contract = ast.contract_of(alert.node);
  Finding finding{alert.rule,
                  alert.severity,
                  alert.confidence,
                  span_of(ast, alert.node),
                  std::move(alert.message),
                  std::string(contract ? ast.name(contract) : ""),
                  std::string(function ? ast.short_name(function) : "")};
  for (detectors::Step& step : alert.path)
    finding.path.push_back({span_of(ast, step.node), std::move(step.message)});
  for (detectors::Step& step : alert.notes)
    finding.notes.push_back({span_of(ast, step.node), std::move(step.message)});
  // A new modifier or a new base leaves a finding on the header the same.
  const bool is_header = alert.node == function || alert.node == contract;
  const std::string code = is_header ? "" : tokens_of(ast.text(finding.span));
  const std::string entry =
      alert.severity <= Severity::Medium ? signature_of(ast, alert.entry) : "";
  finding.shape = hash_of({alert.rule->id,
                           function ? signature_of(ast, function) : finding.contract, code, entry})
                      .substr(0, 32);
  return finding;
}

}  // namespace

std::vector<Finding> to_findings(const sema::Program& program, std::vector<Alert> alerts,
                                 const Settings& settings) {
  const Ast& ast = program.ast();
  std::erase_if(
      alerts, [&](const Alert& alert) { return !ast.files()[ast.file_of(alert.node)].requested; });
  merge(alerts);
  std::vector<Finding> findings(alerts.size());
  parallel_for(alerts.size(), [&](std::size_t i) { findings[i] = finding_of(ast, alerts[i]); });

  give_fingerprints(ast, findings);
  for (Finding& finding : findings) {
    if (const auto set = settings.severities.find(finding.rule); set != settings.severities.end())
      finding.severity = set->second.value_or(finding.severity);
  }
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
