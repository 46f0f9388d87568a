#include "analysis/protocol/protocol.h"

#include "analysis/protocol/contract.h"
#include "solidity/sema/deployment.h"

namespace solassay::analysis {
namespace {

// `token.transfer.selector`, or `token.transfer` as the first argument of `abi.encodeCall`.
bool encodes_transfer(const Program& program, NodeId id) {
  const Ast& ast = program.ast();
  if (ast.kind(id) != NodeKind::Member || ast.kind(program.target(id)) != NodeKind::Function)
    return false;
  const NodeId user = ast.parent(id);
  return (ast.kind(user) != NodeKind::Call || ast.child(user) != id) && ast.name(id) == "transfer";
}

// `returndatasize()` in a contract or library that also calls `token.transfer(to, amount)`.
bool sizes_answer_of_transfer(const Ast& ast, NodeId contract) {
  bool transfers = false;
  bool reads_size = false;
  for (NodeId id = ast.first_descendant(contract); id < contract; ++id.index) {
    reads_size =
        reads_size || (ast.kind(id) == NodeKind::YulCall && ast.name(id) == "returndatasize");
    transfers = transfers || (ast.kind(id) == NodeKind::Member && ast.name(id) == "transfer" &&
                              ast.children(ast.parent(id)).size() == 3);
  }
  return transfers && reads_size;
}

bool forwards(const Protocol& protocol, NodeId contract) {
  const Program& program = protocol.module.program();
  const Ast& ast = program.ast();
  if (!ast.files()[ast.file_of(contract)].is_reportable() ||
      !sema::has_fallback(program, contract) || !sema::is_deployable(program, contract))
    return false;
  std::vector<NodeId> fallbacks = program.external_members(contract);
  std::erase_if(fallbacks, [&](NodeId id) { return ast[id].keyword != Keyword::Fallback; });
  return any(
      call_graph(protocol.module, protocol.function_values, contract, fallbacks),
      [](const CallEdge& edge) { return edge.inst->op == Op::External && delegates(*edge.inst); });
}

}  // namespace

Protocol::Protocol(const ir::Module& of, std::span<const std::string> vouched_for)
    : module(of),
      function_values(of.program()),
      implementers(of.program()),
      trusted(vouched_for),
      partial_contracts(sema::partial_contracts(of.program())) {
  const Program& program = of.program();
  const Ast& ast = program.ast();
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    accepts_silent_tokens_ = accepts_silent_tokens_ || encodes_transfer(program, id);
    const NodeId callee = ast.kind(id) == NodeKind::Call ? ast.child(id) : NodeId{};
    if (ast.kind(callee) != NodeKind::Member ||
        !program.type(ast.child(callee)).is(TypeKind::Contract) ||
        !ast.files()[ast.file_of(id)].is_reportable())
      continue;
    called_names_.insert(ast.name(callee));
  }
  accepts_silent_tokens_ = accepts_silent_tokens_ || any(program.contracts(), [&](NodeId contract) {
                             return sizes_answer_of_transfer(ast, contract);
                           });
}

const ContractSummary& Protocol::summary_of(NodeId contract) const {
  Memo& memo = [&]() -> Memo& {
    const std::scoped_lock lock(mutex_);
    return memos_[contract];
  }();
  std::call_once(memo.once, [&] {
    try {
      Contract alone(*this, contract, Scope::Alone);
      memo.summary = summarise(alone);
    } catch (const sema::Steps::Exhausted&) {
      memo.summary = {};
    }
  });
  return memo.summary;
}

const FunctionSummary* Protocol::summary(Implementation callee) const {
  if (module.program().ast().kind(callee.function) == NodeKind::Variable) return nullptr;
  const auto& functions = summary_of(callee.contract).functions;
  const auto found = functions.find(callee.function);
  return found == functions.end() ? nullptr : &found->second;
}

std::optional<Reach> Protocol::past_call(NodeId call, std::size_t position, bool by_answer) const {
  std::optional<Reach> widest;
  for (const Implementation& callee : implementers.of_call(call)) {
    const FunctionSummary* known = summary(callee);
    if (known == nullptr || position >= known->admits.size()) return std::nullopt;
    widest = std::min(widest.value_or(Reach::Privileged),
                      (by_answer ? known->approves : known->admits)[position]);
  }
  return widest;
}

const std::vector<Forwarding>& Protocol::forwardings() const {
  std::call_once(forwardings_once_, [&] {
    for (const NodeId contract : module.program().contracts()) {
      if (forwards(*this, contract))
        std::ranges::copy(summary_of(contract).forwardings, std::back_inserter(forwardings_));
    }
  });
  return forwardings_;
}

Reach Protocol::past_proxies(NodeId contract, NodeId function) const {
  const Program& program = module.program();
  // A proxy passes on no call for which it has a function of its own.
  const auto hides = [&](NodeId own) {
    return program.ast().symbol(own) &&
           program.ast().symbol(own) == program.ast().symbol(function) && own != function &&
           program.same_parameters(own, function);
  };
  std::optional<Reach> widest;
  for (const Forwarding& way : forwardings()) {
    if (!among(way.implementations, contract)) continue;
    const Reach reach =
        any(program.external_members(way.proxy), hides) ? Reach::Privileged : way.reach;
    widest = std::min(widest.value_or(reach), reach);
  }
  return widest.value_or(Reach::Anyone);
}

bool Protocol::is_set_by_delegator(NodeId variable) const {
  const Program& program = module.program();
  const NodeId home = program.ast().contract_of(variable);
  return any(program.contracts(), [&](NodeId other) {
    return program.inheritance().derives(other, home) && program.ast().bears_on(other, variable) &&
           summary_of(other).lent_variables.contains(variable);
  });
}

bool Protocol::is_implementation(NodeId contract) const {
  return any(forwardings(),
             [&](const Forwarding& way) { return among(way.implementations, contract); });
}

}  // namespace solassay::analysis
