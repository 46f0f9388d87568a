#include "inspect/facts.h"
#include "inspect/views.h"

namespace solassay::inspect {
namespace {

void add_value(Json& out, const std::string& key, const std::optional<ValueFact>& value) {
  if (!value) return;
  out[key] = value->text;
  if (!value->sources.empty()) out[key + "_from"] = value->sources;
}

void add_reach(Json& out, const ReachFact& reach) {
  out["reach"] = reach.who;
  if (reach.by) out["reach_by"] = *reach.by;
}

void add_call(Json& out, const CallFact& call) {
  if (call.gas) out["gas"] = *call.gas;
  out["static"] = call.is_static;
  out["can_reenter"] = call.can_reenter;
  if (!call.has_window) return;
  out["writes_after"] = call.writes_after;
  out["locks"] = call.locks;
}

Json effect_json(const syntax::Ast& ast, const EffectFact& effect) {
  using analysis::EffectKind;
  Json out = {{"kind", analysis::kEffectKinds[effect.kind]},
              {"file", ast.files()[effect.file].name},
              {"line", effect.line}};
  // Growing it would copy every value.
  out.get_ref<Json::object_t&>().reserve(20);
  if (effect.kind == EffectKind::Read || effect.kind == EffectKind::Write)
    out["place"] = effect.place;
  if (effect.call) out["call"] = ir::kExternalKinds[effect.call->kind];
  if (effect.name) out["name"] = *effect.name;
  add_value(out, "target", effect.target);
  add_value(out, "value", effect.value);
  if (effect.call) add_call(out, *effect.call);
  if (effect.kind == EffectKind::Arithmetic || effect.kind == EffectKind::Unknown)
    out["source"] = effect.source;
  if (!effect.outcome.empty()) out["outcome"] = effect.outcome;
  add_value(out, "arguments", effect.arguments);
  out["in_loop"] = effect.in_loop;
  out["via"] = effect.via;
  if (effect.reach) {
    out["guards"] = effect.guards;
    add_reach(out, *effect.reach);
  }
  return out;
}

Json function_json(const syntax::Ast& ast, const FunctionFacts& function) {
  Json out = {{"function", function.title},
              {"file", ast.files()[function.file].name},
              {"line", function.line},
              {"exact", function.is_exact},
              {"can_succeed", function.can_succeed},
              {"requires", function.requirements},
              {"checks_later", function.later_checks}};
  add_reach(out, function.reach);
  out["locks"] = Json::array();
  for (const LockFact& lock : function.locks)
    out["locks"].push_back({{"place", lock.place}, {"does_not_stop", lock.does_not_stop}});
  Json effects = Json::array();
  for (const EffectFact& effect : function.effects) effects.push_back(effect_json(ast, effect));
  out["effects"] = std::move(effects);
  return out;
}

}  // namespace

Json facts_json(const syntax::Ast& ast, const Subject& subject,
                const std::vector<FunctionFacts>& functions) {
  Json all = Json::array();
  for (const FunctionFacts& function : functions) all.push_back(function_json(ast, function));
  Json out = subject_json(ast, subject);
  out["functions"] = std::move(all);
  return out;
}

}  // namespace solassay::inspect
