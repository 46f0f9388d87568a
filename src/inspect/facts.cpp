#include "inspect/facts.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/protocol/contract_facts.h"
#include "analysis/symbolic/ranges.h"
#include "analysis/symbolic/term_text.h"
#include "solidity/ir/text.h"

namespace solassay::inspect {
namespace {

using analysis::Effect;
using analysis::EffectId;
using analysis::EffectKind;
using analysis::TermId;

constexpr std::size_t kMostListed = 16;
// Each of these reads the whole trace.
constexpr std::size_t kMostWindows = 128;

class EntryReader {
 public:
  EntryReader(analysis::ContractFacts& facts, std::size_t entry)
      : facts_(facts),
        entry_(entry),
        trace_(facts.entries()[entry].trace),
        program_(facts.terms().program()),
        ast_(program_.ast()) {}

  FunctionFacts run() {
    FunctionFacts out{.declaration = trace_.function,
                      .title = title_of(program_, trace_.function),
                      .file = ast_.file_of(trace_.function),
                      .line = ast_.line(ast_[trace_.function].span.begin),
                      .is_exact = trace_.is_exact,
                      .can_succeed = trace_.can_succeed,

                      .reach = reach(trace_.success)};
    for (const analysis::Lock& lock : facts_.entries()[entry_].locks) {
      if (!lock.is_released || out.locks.size() == kMostListed) continue;
      LockFact& fact = out.locks.emplace_back(LockFact{text(lock.place)});
      for (const NodeId other : facts_.unprotected_from(lock))
        fact.does_not_stop.push_back(title_of(program_, other));
    }
    for (const EffectId id : trace_.effects.ids()) out.effects.push_back(effect(id));
    for (const analysis::GuardId id : checks(trace_.success)) {
      std::string condition = text(trace_.guards[id].condition);
      (follows_change(id, condition, out.effects) ? out.later_checks : out.requirements)
          .push_back(std::move(condition));
    }
    return out;
  }

 private:
  [[nodiscard]] std::string text(TermId id) const {
    return analysis::term_text(facts_.terms(), id);
  }

  // Every successful call also leaves its loops, but that is no check.
  [[nodiscard]] analysis::GuardList checks(analysis::GuardId last) const {
    analysis::GuardList found = trace_.guards.checks(last, kMostListed);
    erase_if(found, [&](analysis::GuardId id) { return is_loop_exit(id); });
    return found;
  }

  [[nodiscard]] bool is_loop_exit(analysis::GuardId id) const {
    const analysis::Guard& guard = trace_.guards[id];
    if (guard.is_required || !guard.node) return false;
    analysis::GuardId on_the_way = trace_.success;
    while (on_the_way && on_the_way.index > id.index)
      on_the_way = trace_.guards[on_the_way].previous;
    NodeId at = guard.node;
    while (at && !is_loop(at)) at = ast_.parent(at);
    return on_the_way == id && at;
  }

  [[nodiscard]] bool is_loop(NodeId id) const {
    using syntax::NodeKind;
    const NodeKind kind = ast_.kind(id);
    return kind == NodeKind::For || kind == NodeKind::While || kind == NodeKind::DoWhile ||
           kind == NodeKind::YulFor;
  }

  [[nodiscard]] std::vector<std::string> conditions(analysis::GuardId last) const {
    std::vector<std::string> out;
    for (const analysis::GuardId id : checks(last))
      out.push_back(text(trace_.guards[id].condition));
    return out;
  }

  [[nodiscard]] bool has_reading(TermId condition) const {
    analysis::TermList waiting{condition};
    for (std::unordered_set<TermId> seen; !waiting.empty();) {
      const analysis::Term& term = facts_.terms()[waiting.back()];
      waiting.pop_back();
      if (term.is(analysis::TermKind::Load) || term.is(analysis::TermKind::Result) ||
          term.is(sema::Builtin::Balance))
        return true;
      std::ranges::copy_if(term.parts(), std::back_inserter(waiting),
                           [&](TermId part) { return part && seen.insert(part).second; });
    }
    return false;
  }

  // Whether the check comes after a call that can change things, or a write to what it names.
  [[nodiscard]] bool follows_change(analysis::GuardId check, const std::string& condition,
                                    const std::vector<EffectFact>& effects) const {
    const bool reads_state = has_reading(trace_.guards[check].condition);
    const auto changes_it = [&](const EffectFact& effect) {
      return effect.call
                 ? !effect.call->is_static && reads_state
                 : effect.kind == EffectKind::Write && contains(condition, effect.variable());
    };
    bool follows = false;
    for (const EffectId id : trace_.effects.ids()) {
      const analysis::GuardId before = trace_.effects[id].guards;
      const bool is_earlier = !before || before.index < check.index;
      follows = follows || (is_earlier && changes_it(effects[id.index]));
    }
    return follows;
  }

  [[nodiscard]] ReachFact reach(analysis::GuardId guards) const {
    if (ast_.kind(trace_.function) == syntax::NodeKind::Contract) return {"deployer"};
    const auto [who, guard] = facts_.access().of(entry_, guards);
    const bool is_internal =
        !facts_.entries()[entry_].is_transaction && who == analysis::Reach::Anyone;
    return {is_internal ? "callers" : analysis::kReaches[who],
            guard ? std::optional(text(trace_.guards[guard].condition)) : std::nullopt};
  }

  [[nodiscard]] std::optional<ValueFact> value(TermId id) const {
    if (!id) return std::nullopt;
    ValueFact out{text(id)};
    for (std::size_t i = 0; i < analysis::kSourceNames.size(); ++i) {
      if (facts_.taint().has(id, static_cast<analysis::Source>(1U << i)))
        out.sources.emplace_back(analysis::kSourceNames.at(i));
    }
    return out;
  }

  CallFact call(EffectId id) {
    const Effect& effect = trace_.effects[id];
    CallFact out{.kind = effect.inst->external,
                 .gas = effect.gas ? std::optional(text(effect.gas)) : std::nullopt,
                 .is_static = effect.inst->is_static,
                 .can_reenter = effect.can_reenter,
                 .has_window = effect.can_reenter && ++windows_ <= kMostWindows};
    if (!out.has_window) return out;
    for (const analysis::Lock& held : facts_.locks_held(entry_, id))
      out.locks.push_back(text(held.place));
    const Table<EffectId, bool> after = analysis::effects_after(trace_, id);
    std::unordered_set<TermId> seen;
    for (const EffectId later : trace_.effects.ids()) {
      const Effect& write = trace_.effects[later];
      if (after[later] && write.kind == EffectKind::Write && seen.size() < kMostListed &&
          seen.insert(write.subject).second) {
        out.writes_after.push_back(text(write.subject));
      }
    }
    return out;
  }

  [[nodiscard]] std::string_view outcome(const Effect& sum) const {
    if (analysis::Ranges(facts_.terms(), trace_.guards, sum.guards).is_safe(sum)) return "in range";
    const bool divides = sum.inst->token == syntax::TokenKind::Slash ||
                         sum.inst->token == syntax::TokenKind::Percent;
    return sum.inst->is_checked || divides ? "may revert" : "may wrap";
  }

  EffectFact effect(EffectId id) {
    const Effect& effect = trace_.effects[id];
    const ir::Inst& inst = *effect.inst;
    EffectFact out{.kind = effect.kind,
                   .file = ast_.file_of(inst.node),
                   .line = ast_.line(ast_[inst.node].span.begin),
                   .arguments = value(effect.arguments),
                   .in_loop = effect.in_loop,
                   .via = callers(effect.frame)};
    switch (effect.kind) {
      case EffectKind::Read:
      case EffectKind::Write:
        out.place = text(effect.subject);
        out.value = value(effect.value);
        break;
      case EffectKind::Call:
        if (inst.declaration) out.name = ast_.name(inst.declaration);
        out.target = value(effect.subject);
        out.value = value(effect.value);
        out.call = call(id);
        break;
      case EffectKind::Emit:
        out.name = inst.declaration ? ast_.name(inst.declaration) : "log";
        break;
      case EffectKind::Selfdestruct:
        out.target = value(effect.subject);
        break;
      case EffectKind::Arithmetic:
        out.outcome = outcome(effect);
        [[fallthrough]];
      case EffectKind::Unknown:
        out.source = ir::excerpt(ast_.text(inst.node), 80);
        break;
    }
    if (effect.kind != EffectKind::Read && effect.kind != EffectKind::Arithmetic) {
      out.guards = conditions(effect.guards);
      out.reach = reach(effect.guards);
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
  std::size_t windows_ = 0;
};

}  // namespace

std::optional<std::vector<FunctionFacts>> facts_of(const analysis::Protocol& protocol,
                                                   const Subject& subject) {
  const auto facts =
      analysis::ContractFacts::analyse(protocol, subject.contract, subject.functions);
  if (!facts) return std::nullopt;
  const std::unordered_set<NodeId> wanted(subject.functions.begin(), subject.functions.end());
  std::vector<FunctionFacts> functions;
  for (std::size_t entry = 0; entry < facts->entries().size(); ++entry) {
    if (wanted.contains(facts->entries()[entry].trace.function))
      functions.push_back(EntryReader(*facts, entry).run());
  }
  return functions;
}

}  // namespace solassay::inspect
