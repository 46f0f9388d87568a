#include "analysis/interfaces/implementers.h"

#include <algorithm>

#include "analysis/interfaces/standards.h"
#include "solidity/sema/deployment.h"

namespace solassay::analysis {
namespace {

// One function is not enough to tell that a contract is the one meant.
constexpr std::size_t kFewestTelling = 2;

// `pool.swap` of `pool.swap{value: 1}(a, b)`, and of `pool.swap.value(1)(a, b)`.
NodeId member_called(const Program& program, NodeId call) {
  const Ast& ast = program.ast();
  NodeId at = ast.child(call);
  while (ast.kind(at) == NodeKind::CallOptions || ast.kind(at) == NodeKind::Call ||
         (ast.kind(at) == NodeKind::Member && !program.target(at)))
    at = ast.child(at);
  return ast.kind(at) == NodeKind::Member ? at : NodeId{};
}

}  // namespace

NodeId Implementers::member(NodeId contract, std::string_view name,
                            std::size_t argument_count) const {
  const Ast& ast = program_.ast();
  const std::vector<NodeId> order = program_.inheritance().linearisation(contract);
  for (std::size_t i = order.size(); i-- > 0;) {
    for (const NodeId id : ast.members(order[i])) {
      if (ast.name(id) == name && sema::is_externally_visible(ast, id) &&
          (ast.kind(id) != NodeKind::Function ||
           ast.callable(id).parameters.size() == argument_count))
        return program_.dispatch(contract, id);
    }
  }
  return {};
}

std::vector<NodeId> Implementers::find(NodeId type) const {
  const Ast& ast = program_.ast();
  const std::vector<NodeId> members = program_.external_members(type);
  const auto telling = static_cast<std::size_t>(std::ranges::count_if(
      members, [&](NodeId id) { return !is_common_to_tokens(ast.name(id)); }));
  if (!ast.files()[ast.file_of(type)].is_reportable() || telling == 0)
    return sema::is_deployable(program_, type) ? std::vector{type} : std::vector<NodeId>();
  std::vector<NodeId> found;
  for (const NodeId heir : program_.contracts()) {
    if (program_.inheritance().derives(heir, type) &&
        (!program_.inheritance().is_complete(heir) || sema::is_deployable(program_, heir)))
      found.push_back(heir);
  }
  if (telling < kFewestTelling ||
      std::ranges::any_of(found, [&](NodeId id) { return ast.bears_on(id, type); }))
    return found;
  // An interface is often written for the callers alone, and its contract does not inherit it.
  std::ranges::copy_if(program_.contracts(), std::back_inserter(found), [&](NodeId other) {
    const auto declares = [&](NodeId id) {
      return !!program_.inheritance().members(other, ast.symbol(id));
    };
    return ast.files()[ast.file_of(other)].is_reportable() &&
           std::ranges::all_of(members, declares) && sema::is_deployable(program_, other);
  });
  return found;
}

std::vector<NodeId> Implementers::of_declaration(NodeId type, NodeId from) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = by_type_.try_emplace(type);
  if (is_new) known->second = find(type);
  std::vector<NodeId> found = known->second;
  std::erase_if(found, [&](NodeId id) { return id != type && !program_.ast().bears_on(id, from); });
  if (!std::ranges::all_of(found,
                           [&](NodeId id) { return program_.inheritance().is_complete(id); }))
    found.clear();
  return found;
}

std::vector<Implementation> Implementers::functions(const std::vector<NodeId>& contracts,
                                                    std::string_view name,
                                                    std::size_t argument_count) const {
  const Ast& ast = program_.ast();
  std::vector<Implementation> found;
  for (const NodeId contract : name.empty() ? std::vector<NodeId>() : contracts) {
    const NodeId function = member(contract, name, argument_count);
    if (!function || (ast.kind(function) == NodeKind::Function && !ast.callable(function).body))
      return {};
    found.push_back({contract, function});
  }
  return found;
}

std::vector<Implementation> Implementers::of_call(NodeId call) const {
  const Ast& ast = program_.ast();
  const NodeId called = ast.kind(call) == NodeKind::Call ? member_called(program_, call) : NodeId{};
  if (!called) return {};
  return functions(of_type(program_.type(ast.child(called)), call), ast.name(called),
                   ast.children(call).size() - 1);
}

}  // namespace solassay::analysis
