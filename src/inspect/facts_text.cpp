#include <fmt/core.h>
#include <algorithm>

#include "inspect/facts.h"
#include "inspect/views.h"

namespace solassay::inspect {
namespace {

using analysis::EffectKind;

// Such as `amount {input}`.
std::string value_text(const std::optional<ValueFact>& value) {
  if (!value) return {};
  return value->text + (value->sources.empty() ? "" : " {" + join(value->sources, ", ") + "}");
}

std::string reach_text(const ReachFact& reach) {
  return reach.who + (reach.by ? ", by " + *reach.by : "");
}

std::string call_text(const EffectFact& effect, const CallFact& call) {
  std::string out = fmt::format("{}{}({})", call.kind == ir::ExternalKind::Create ? "new " : "",
                                effect.name.value_or(ir::kExternalKinds[call.kind]),
                                value_text(effect.arguments));
  if (effect.target) out += " on " + value_text(effect.target);
  if (effect.value) out += ", value " + value_text(effect.value);
  if (call.gas) out += ", capped at " + *call.gas;
  if (call.is_static) return out + ", static";
  return out + (call.can_reenter ? ", can call back" : ", cannot call back");
}

std::string summary_of(const EffectFact& effect) {
  switch (effect.kind) {
    case EffectKind::Read:
      return effect.place;
    case EffectKind::Write:
      return effect.place + " = " + value_text(effect.value);
    case EffectKind::Call:
      return call_text(effect, effect.call.value());
    case EffectKind::Emit:
      return effect.name.value() + "(" + (effect.arguments ? effect.arguments->text : "") + ")";
    case EffectKind::Selfdestruct:
      return "to " + value_text(effect.target);
    case EffectKind::Arithmetic:
      return fmt::format("{}: {}", effect.source, effect.outcome);
    case EffectKind::Unknown:
      break;
  }
  return effect.source;
}

}  // namespace

std::vector<std::string> function_lines(const FunctionFacts& function) {
  std::vector<std::string> out{
      "reach: " + (function.can_succeed ? reach_text(function.reach) : "it always reverts")};
  for (const std::string& condition : function.requirements)
    out.push_back("requires: " + condition);
  for (const std::string& condition : function.later_checks)
    out.push_back("checks later: " + condition);
  for (const LockFact& lock : function.locks) {
    const std::vector<std::string>& open = lock.does_not_stop;
    out.push_back("lock: " + lock.place +
                  (open.empty() ? "" : ", which does not stop " + join(open, ", ")));
  }
  return out;
}

std::vector<std::string> effect_lines(const EffectFact& effect, const FunctionFacts& function) {
  std::vector<std::string> out{
      fmt::format("{} {}{}{}", analysis::kEffectKinds[effect.kind], summary_of(effect),
                  effect.in_loop ? ", in a loop" : "",
                  effect.via.empty() ? "" : "  [in " + effect.via.back() + "]")};
  const auto detail = [&](const std::string& label, const std::string& text) {
    if (!text.empty()) out.push_back(label + ": " + text);
  };
  // What every successful call meets is said once, for the function.
  std::vector<std::string> guards = effect.guards;
  std::erase_if(guards, [&](const std::string& guard) {
    return std::ranges::count(function.requirements, guard) +
               std::ranges::count(function.later_checks, guard) >
           0;
  });
  detail("if", join(guards, "; "));
  if (effect.reach && effect.reach->who != function.reach.who)
    detail("reach", reach_text(*effect.reach));
  if (effect.call) {
    detail("locks held", join(effect.call->locks, ", "));
    detail("writes after it", join(effect.call->writes_after, ", "));
  }
  return out;
}

std::string facts_text(const syntax::Ast& ast, const Subject& subject,
                       const std::vector<FunctionFacts>& functions) {
  std::string out = heading_of(subject_json(ast, subject)) + "\n";
  for (const FunctionFacts& function : functions) {
    out += fmt::format("  {}  line {}{}\n    {}\n", function.title, function.line,
                       function.is_exact ? "" : "  (not exact)",
                       join(function_lines(function), "\n    "));
    for (const EffectFact& effect : function.effects) {
      out += fmt::format("{:>8}  {}\n", line_label(ast, effect.file, effect.line, function.file),
                         join(effect_lines(effect, function), "\n            "));
    }
  }
  return out;
}

}  // namespace solassay::inspect
