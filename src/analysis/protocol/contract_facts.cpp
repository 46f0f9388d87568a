#include "analysis/protocol/contract_facts.h"

#include <algorithm>

#include "base/limits.h"

namespace solassay::analysis {

std::vector<NodeId> entry_points(const Program& program, NodeId contract) {
  const syntax::Ast& ast = program.ast();
  if (!contract) return {};
  std::vector<NodeId> found = program.external_members(contract);
  std::erase_if(found, [&](NodeId id) {
    return ast.kind(id) != syntax::NodeKind::Function || !ast.callable(id).body;
  });
  if (ast[contract].keyword == syntax::Keyword::Contract) found.insert(found.begin(), contract);
  return found;
}

std::unique_ptr<ContractFacts> ContractFacts::analyse(const ir::Module& module,
                                                      const FunctionValues& values, NodeId contract,
                                                      std::span<const NodeId> more) {
  try {
    return std::make_unique<ContractFacts>(module, values, contract, more);
  } catch (const sema::Steps::Exhausted&) {
    return nullptr;
  }
}

ContractFacts::ContractFacts(const ir::Module& module, const FunctionValues& values,
                             NodeId contract, std::span<const NodeId> more)
    : context_{module,   values,
               contract, Terms(module.program()),
               {},       sema::Steps(limits::kAnalysisSteps)},
      entries_(trace_all(more)),
      access_(context_.terms, entries_, context_.steps),
      taint_(context_.terms, context_.flows, entries_, access_, context_.steps) {}

std::vector<EntryPoint> ContractFacts::trace_all(std::span<const NodeId> more) {
  std::vector<NodeId> functions = entry_points(context_.module.program(), context_.contract);
  const std::size_t transactions = functions.size();
  std::vector<NodeId> sorted = functions;
  std::ranges::sort(sorted);
  std::ranges::copy_if(more, std::back_inserter(functions),
                       [&](NodeId id) { return !std::ranges::binary_search(sorted, id); });
  std::vector<EntryPoint> entries;
  for (const NodeId function : functions) {
    EntryPoint entry{
        .trace = Tracer(context_).run(function),
        .is_transaction = entries.size() < transactions && function != context_.contract};
    entry.locks = find_locks(context_.terms, entry.trace, context_.steps);
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<Lock> ContractFacts::locks_held(std::size_t entry, EffectId effect) const {
  std::vector<Lock> held = entries_[entry].locks;
  std::erase_if(held, [&](const Lock& lock) {
    return !lock.is_released || !is_held(context_.terms, entries_[entry].trace, lock, effect);
  });
  return held;
}

std::vector<NodeId> ContractFacts::unprotected_from(const Lock& lock) {
  const auto acts = [](const Effect& effect) {
    return effect.kind == EffectKind::Write || effect.kind == EffectKind::Selfdestruct ||
           effect.kind == EffectKind::Unknown ||
           (effect.kind == EffectKind::Call && !effect.inst->is_static);
  };
  std::vector<NodeId> found;
  for (const EntryPoint& entry : entries_) {
    if (entry.is_transaction && std::ranges::any_of(entry.trace.effects, acts) &&
        !is_stopped_by(context_.terms, entry.trace, lock)) {
      found.push_back(entry.trace.function);
    }
  }
  return found;
}

}  // namespace solassay::analysis
