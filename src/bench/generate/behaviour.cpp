#include "bench/generate/behaviour.h"

#include <algorithm>
#include <map>

#include "analysis/interfaces/message.h"
#include "analysis/protocol/contract_facts.h"
#include "base/parallel.h"

namespace solassay::bench::generate {

using syntax::NodeKind;

// Of one contract's own functions.
struct Behaviour::Found {
  NodeId contract;
  std::vector<NodeId> functions;
  std::unordered_map<NodeId, std::vector<Deed>> deeds;
  std::vector<NodeId> authorising;

  void analyse(const analysis::Protocol& protocol) {
    const std::vector<NodeId> entries = analysis::entry_points(protocol.module.program(), contract);
    std::vector<NodeId> more;
    std::ranges::copy_if(functions, std::back_inserter(more),
                         [&](NodeId id) { return std::ranges::count(entries, id) == 0; });
    const auto facts = analysis::ContractFacts::analyse(protocol, contract, more);
    if (!facts) return;
    for (const analysis::EntryPoint& entry : facts->entries()) {
      for (const analysis::GuardId id : entry.trace.guards.ids()) {
        const analysis::Guard& guard = entry.trace.guards[id];
        if (guard.is_required && guard.node && facts->terms().names_sender(guard.condition) &&
            facts->access().past(guard.condition) != analysis::Reach::Anyone)
          authorising.push_back(guard.node);
      }
      if (std::ranges::count(functions, entry.trace.function) > 0) add_deeds(facts->terms(), entry);
    }
  }

  void add_deeds(const analysis::Terms& terms, const analysis::EntryPoint& entry) {
    using analysis::EffectKind;
    const syntax::Ast& ast = terms.program().ast();
    const analysis::Trace& trace = entry.trace;
    std::vector<Deed>& own = deeds[trace.function];
    const auto add = [&](const analysis::Effect& effect, Act act) {
      const ir::Inst* inst = effect.inst;
      for (analysis::FrameId frame = effect.frame; trace.frames[frame].call != nullptr;
           frame = trace.frames[frame].caller)
        inst = trace.frames[frame].call;
      if (inst != nullptr && inst->node)
        own.push_back({ast[inst->node].span, act, terms.shape(effect.subject).index});
    };
    for (const analysis::Effect& effect : trace.effects) {
      if (effect.kind == EffectKind::Read) add(effect, Act::Read);
      if (effect.kind == EffectKind::Write) add(effect, Act::Write);
      if (effect.kind == EffectKind::Selfdestruct) add(effect, Act::Destruction);
      if (effect.kind != EffectKind::Call || analysis::only_reads(ast, effect)) continue;
      add(effect, analysis::delegates(*effect.inst) ? Act::Delegation : Act::Call);
      if (effect.can_reenter) add(effect, Act::Reentry);
      if (effect.value && effect.value != analysis::Terms::kFalse) add(effect, Act::Payment);
    }
    for (const analysis::Lock& lock : entry.locks)
      add(trace.effects[lock.write], lock.is_released ? Act::Lock : Act::OneTime);
  }
};

Behaviour::Behaviour(const sema::Program& program) : program_(program) {
  const syntax::Ast& ast = program.ast();
  std::map<NodeId, std::vector<NodeId>> by_contract;
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (program[id].builtin == sema::Builtin::Ecrecover ||
        (ast.kind(id) == NodeKind::Member && ast.name(id) == "isValidSignature"))
      recovering_.insert(id);
    if (ast.kind(id) == NodeKind::Function && ast.callable(id).body &&
        ast[id].keyword != syntax::Keyword::Constructor && ast.files()[ast.file_of(id)].requested)
      by_contract[ast.contract_of(id)].push_back(id);
  }
  std::vector<Found> all;
  all.reserve(by_contract.size());
  for (auto& [contract, functions] : by_contract) all.push_back({contract, std::move(functions)});
  const ir::Module module(program);
  const analysis::Protocol protocol(module);
  parallel_for(all.size(), [&](std::size_t i) { all[i].analyse(protocol); });
  for (Found& found : all) {
    std::ranges::copy_if(found.functions, std::back_inserter(functions_),
                         [&](NodeId id) { return found.deeds.contains(id); });
    deeds_.merge(found.deeds);
    authorising_.insert(found.authorising.begin(), found.authorising.end());
  }
}

std::set<std::uint32_t> Behaviour::places(NodeId function, NodeId part, Act act) const {
  std::set<std::uint32_t> found;
  for (const Deed& deed : deeds_.at(function)) {
    if (deed.act == act && program_.ast()[part].span.holds(deed.span)) found.insert(deed.place);
  }
  return found;
}

bool Behaviour::reaches(NodeId node, const std::unordered_set<NodeId>& wanted) const {
  const syntax::Ast& ast = program_.ast();
  std::unordered_set<NodeId> seen{node};
  for (std::vector<NodeId> work{node}; !work.empty();) {
    const NodeId top = work.back();
    work.pop_back();
    for (NodeId id = ast.first_descendant(top); id <= top; ++id.index) {
      if (wanted.contains(id)) return true;
      const NodeId target = program_.target(id);
      if ((ast.kind(target) == NodeKind::Function || ast.kind(target) == NodeKind::Modifier) &&
          seen.insert(target).second)
        work.push_back(target);
    }
  }
  return false;
}

}  // namespace solassay::bench::generate
