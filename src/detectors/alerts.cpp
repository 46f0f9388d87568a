#include "detectors/alerts.h"

#include <algorithm>

#include "solidity/ir/text.h"

namespace solassay::detectors {

bool Alerts::is_own(NodeId node) const { return ast_.files()[ast_.file_of(node)].is_reportable(); }

std::string Alerts::code(NodeId node) const {
  if (!node) return "`?`";
  const N kind = ast_.kind(node);
  const bool is_declaration =
      (kind >= N::Struct && kind <= N::Variable) || kind == N::Contract || kind == N::YulFunction;
  return "`" +
         (is_declaration ? std::string(ast_.short_name(node)) : ir::excerpt(ast_.text(node), 60)) +
         "`";
}

Alert& Alerts::at(NodeId node, std::string message) {
  return found_.emplace_back(Alert{.rule = rule_,
                                   .severity = rule_->severity,
                                   .confidence = rule_->confidence,
                                   .node = node,
                                   .message = std::move(message)});
}

Alert& Alerts::at(const Entry& entry, FrameId frame, NodeId node, std::string message) {
  Alert& alert = at({}, std::move(message));
  const auto consider = [&](NodeId candidate) {
    if (!alert.node && is_own(candidate)) alert.node = candidate;
  };
  consider(node);
  alert.path.push_back({node, code(node)});
  for (; entry.trace->frames[frame].call != nullptr; frame = entry.trace->frames[frame].caller) {
    const analysis::Frame& inner = entry.trace->frames[frame];
    consider(inner.call->node);
    alert.path.push_back({inner.call->node, "calls " + code(inner.function)});
  }
  alert.path.push_back({entry.function, (entry.is_creation ? "the creation of " : "a call of ") +
                                            code(entry.function)});
  std::ranges::reverse(alert.path);
  // An inherited function can be at fault through a hook that the project overrides.
  for (const analysis::Frame& other : entry.trace->frames) {
    if (!alert.node && is_own(other.function)) alert.node = other.function;
  }
  if (!alert.node) alert.node = node;
  return alert;
}

Alert& Alerts::at(const Entry& entry, const Effect& effect, std::string message) {
  Alert& alert = at(entry, effect.frame, effect.inst->node, std::move(message));
  if (effect.kind == EffectKind::Call) alert.entry = entry.function;
  return alert;
}

Alert& Alerts::at_header(const Entry& entry, const Effect& effect, std::string message) {
  Alert& alert = at(entry, effect.frame, effect.inst->node, std::move(message));
  if (is_own(entry.function)) alert.node = entry.function;
  return alert;
}

}  // namespace solassay::detectors
