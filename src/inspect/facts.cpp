#include <fmt/core.h>
#include <algorithm>
#include <unordered_set>

#include "inspect/views.h"
#include "solidity/analysis/contract.h"
#include "solidity/analysis/ranges.h"
#include "solidity/analysis/term_text.h"
#include "solidity/ir/text.h"

namespace solassay::inspect {
namespace {

using analysis::Effect;
using analysis::EffectId;
using analysis::EffectKind;
using analysis::TermId;

constexpr std::size_t kMostListed = 16;

class EntryWriter {
 public:
  EntryWriter(analysis::ContractFacts& facts, std::size_t entry)
      : facts_(facts),
        entry_(entry),
        trace_(facts.entries()[entry].trace),
        program_(facts.terms().program()),
        ast_(program_.ast()) {}

  Json run() {
    Json out = {{"function", title_of(program_, trace_.function)},
                {"file", file_name(ast_, trace_.function)},
                {"line", ast_.line(ast_[trace_.function].span.begin)},
                {"exact", trace_.is_exact},
                {"can_succeed", trace_.can_succeed},
                {"requires", conditions(trace_.success)}};
    add_reach(out, trace_.success);
    out["locks"] = Json::array();
    for (const analysis::Latch& latch : facts_.entries()[entry_].latches) {
      if (!latch.is_released || out["locks"].size() == kMostListed) continue;
      Json lock = {{"place", text(latch.place)}, {"does_not_stop", Json::array()}};
      for (const NodeId other : facts_.unprotected_from(latch))
        lock["does_not_stop"].push_back(title_of(program_, other));
      out["locks"].push_back(std::move(lock));
    }
    Json effects = Json::array();
    for (const EffectId id : trace_.effects.ids()) effects.push_back(effect(id));
    out["effects"] = std::move(effects);
    return out;
  }

 private:
  [[nodiscard]] std::string text(TermId id) const {
    return analysis::term_text(facts_.terms(), id);
  }

  [[nodiscard]] Json conditions(analysis::GuardId last) const {
    Json out = Json::array();
    for (const analysis::GuardId id : trace_.guards.checks(last, kMostListed))
      out.push_back(text(trace_.guards[id].condition));
    return out;
  }

  void add_reach(Json& out, analysis::GuardId guards) const {
    const auto [reach, guard] = facts_.access().of(entry_, guards);
    const bool is_creation = ast_.kind(trace_.function) == syntax::NodeKind::Contract;
    const bool is_internal =
        !facts_.entries()[entry_].is_transaction && reach == analysis::Reach::Anyone;
    out["reach"] = is_creation ? "deployer" : (is_internal ? "callers" : analysis::kReaches[reach]);
    if (guard && !is_creation) out["reach_by"] = text(trace_.guards[guard].condition);
  }

  void add_term(Json& out, const std::string& key, TermId id) const {
    if (!id) return;
    out[key] = text(id);
    for (std::size_t i = 0; i < analysis::kSourceNames.size(); ++i) {
      if (facts_.control().has(id, static_cast<analysis::Source>(1U << i)))
        out[key + "_from"].push_back(analysis::kSourceNames.at(i));
    }
  }

  void add_call(Json& out, EffectId id) {
    const Effect& call = trace_.effects[id];
    out["call"] = ir::kExternalKinds[call.inst->external];
    if (call.inst->declaration) out["name"] = ast_.name(call.inst->declaration);
    add_term(out, "target", call.subject);
    add_term(out, "value", call.value);
    if (call.gas) out["gas"] = text(call.gas);
    out["static"] = call.inst->is_static;
    out["can_reenter"] = call.can_reenter;
    // Each of these reads the whole trace.
    if (!call.can_reenter || ++reentrant_calls_ > 8 * kMostListed) return;
    out["locks"] = out["writes_after"] = Json::array();
    for (const analysis::Latch& lock : facts_.locks_held(entry_, id))
      out["locks"].push_back(text(lock.place));
    const Table<EffectId, bool> after = analysis::effects_after(trace_, id);
    std::unordered_set<TermId> seen;
    for (const EffectId later : trace_.effects.ids()) {
      const Effect& write = trace_.effects[later];
      if (after[later] && write.kind == EffectKind::Write && seen.size() < kMostListed &&
          seen.insert(write.subject).second) {
        out["writes_after"].push_back(text(write.subject));
      }
    }
  }

  Json effect(EffectId id) {
    const Effect& effect = trace_.effects[id];
    const ir::Inst& inst = *effect.inst;
    Json out = {{"kind", analysis::kEffectKinds[effect.kind]},
                {"file", file_name(ast_, inst.node)},
                {"line", ast_.line(ast_[inst.node].span.begin)}};
    out.get_ref<Json::object_t&>().reserve(12);
    switch (effect.kind) {
      case EffectKind::Read:
      case EffectKind::Write:
        out["place"] = text(effect.subject);
        add_term(out, "value", effect.value);
        break;
      case EffectKind::Call:
        add_call(out, id);
        break;
      case EffectKind::Emit:
        out["name"] = inst.declaration ? ast_.name(inst.declaration) : "log";
        break;
      case EffectKind::Selfdestruct:
        add_term(out, "target", effect.subject);
        break;
      case EffectKind::Arithmetic:
      case EffectKind::Unknown:
        out["source"] = ir::excerpt(ast_.text(inst.node), 80);
        break;
    }
    if (effect.kind == EffectKind::Arithmetic) {
      const bool divides =
          inst.token == syntax::TokenKind::Slash || inst.token == syntax::TokenKind::Percent;
      const bool is_safe =
          analysis::Ranges(facts_.terms(), trace_.guards, effect.guards).is_safe(effect);
      out["outcome"] =
          is_safe ? "in range" : (inst.is_checked || divides ? "may revert" : "may wrap");
    }
    add_term(out, "arguments", effect.arguments);
    out["in_loop"] = effect.in_loop;
    out["via"] = callers(effect.frame);
    if (effect.kind != EffectKind::Read && effect.kind != EffectKind::Arithmetic) {
      out["guards"] = conditions(effect.guards);
      add_reach(out, effect.guards);
    }
    return out;
  }

  [[nodiscard]] std::vector<std::string> callers(analysis::FrameId frame) const {
    std::vector<std::string> names;
    for (; trace_.frames[frame].caller && names.size() < kMostListed;
         frame = trace_.frames[frame].caller) {
      names.push_back(ast_.qualified_name(trace_.frames[frame].function));
    }
    std::ranges::reverse(names);
    return names;
  }

  analysis::ContractFacts& facts_;
  std::size_t entry_;
  const analysis::Trace& trace_;
  const sema::Program& program_;
  const syntax::Ast& ast_;
  std::size_t reentrant_calls_ = 0;
};

}  // namespace

Json facts_json(const ir::Module& module, const analysis::FunctionValues& values,
                const Subject& subject) {
  const syntax::Ast& ast = module.program().ast();
  const auto facts =
      analysis::ContractFacts::analyse(module, values, subject.contract, subject.functions);
  if (!facts) return {};
  const std::unordered_set<NodeId> wanted(subject.functions.begin(), subject.functions.end());
  Json functions = Json::array();
  for (std::size_t entry = 0; entry < facts->entries().size(); ++entry) {
    if (wanted.contains(facts->entries()[entry].trace.function))
      functions.push_back(EntryWriter(*facts, entry).run());
  }
  Json out = {
      {"file", file_name(ast, subject.contract ? subject.contract : subject.functions.front())},
      {"contract", subject.contract ? Json(ast.name(subject.contract)) : Json()}};
  out["functions"] = std::move(functions);
  return out;
}

}  // namespace solassay::inspect
