#include "analysis/protocol/contract_facts.h"

#include <algorithm>

#include "base/limits.h"

namespace solassay::analysis {
namespace {

Access::Callees answers_of(const Protocol* others) {
  return [others](NodeId call, std::size_t position, bool by_answer) {
    return others != nullptr ? others->past_call(call, position, by_answer) : std::nullopt;
  };
}

// `address(this) != self`, where `self` is immutable.
bool refuses_direct_call(const Terms& terms, TermId condition) {
  const Term& test = terms[condition];
  const auto is_self = [&](TermId id) {
    const Term& variable = terms[terms[id].place()];
    return variable.is(TermKind::State) &&
           terms.program().ast()[variable.declaration].mutability == Mutability::Immutable;
  };
  return test.token == TokenKind::BangEqual && std::ranges::any_of(test.parts(), is_self) &&
         std::ranges::any_of(test.parts(), [&](TermId id) { return terms[id].is(Builtin::This); });
}

}  // namespace

bool endangers_own_code(const Terms& terms, const Trace& trace) {
  return std::ranges::any_of(trace.effects, [&](const Effect& effect) {
    if (effect.kind != EffectKind::Selfdestruct &&
        (effect.kind != EffectKind::Call || !delegates(*effect.inst)))
      return false;
    GuardId at = effect.guards;
    while (at && !refuses_direct_call(terms, trace.guards[at].condition))
      at = trace.guards[at].previous;
    return !at;
  });
}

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

std::unique_ptr<ContractFacts> ContractFacts::analyse(const Protocol& protocol, NodeId contract,
                                                      std::span<const NodeId> more) {
  try {
    return std::make_unique<ContractFacts>(protocol, contract, more, Scope::Protocol);
  } catch (const sema::Steps::Exhausted&) {
    return nullptr;
  }
}

ContractFacts::ContractFacts(const Protocol& protocol, NodeId contract,
                             std::span<const NodeId> more, Scope scope)
    : context_{protocol.module,
               protocol.function_values,
               contract,
               Terms(protocol.module.program()),
               {},
               sema::Steps(limits::kAnalysisSteps)},
      entries_(trace_all(more, scope == Scope::Protocol ? &protocol : nullptr)),
      access_(context_.terms, entries_, answers_of(scope == Scope::Protocol ? &protocol : nullptr),
              context_.steps),
      taint_(context_.terms, context_.flows, entries_, access_, context_.steps) {}

std::vector<EntryPoint> ContractFacts::trace_all(std::span<const NodeId> more,
                                                 const Protocol* others) {
  context_.needs_role = [others](NodeId call, std::size_t position) {
    return others != nullptr && others->past_call(call, position, false) == Reach::Privileged;
  };
  std::vector<NodeId> functions = entry_points(context_.module.program(), context_.contract);
  const std::size_t transactions = functions.size();
  std::vector<NodeId> sorted = functions;
  std::ranges::sort(sorted);
  std::ranges::copy_if(more, std::back_inserter(functions),
                       [&](NodeId id) { return !std::ranges::binary_search(sorted, id); });
  std::vector<EntryPoint> entries;
  entries.reserve(functions.size());
  for (const NodeId function : functions) {
    EntryPoint entry{
        .trace = Tracer(context_).run(function),
        .is_transaction = entries.size() < transactions && function != context_.contract};
    entry.locks = find_locks(context_.terms, entry.trace, context_.steps);
    if (others != nullptr && entry.is_transaction &&
        !endangers_own_code(context_.terms, entry.trace))
      entry.past_proxies = others->past_proxies(context_.contract, function);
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
