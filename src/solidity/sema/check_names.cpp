#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "base/text.h"
#include "solidity/sema/arguments.h"
#include "solidity/sema/checker.h"
#include "solidity/sema/resolver.h"

namespace solassay::sema {

TypeId Checker::identifier(NodeId id) {
  const NodeId first = meaning(id).target;
  const bool is_imported_name = ast_.kind(ast_.parent(id)) == NodeKind::ImportName;
  if (!first) {
    const Builtin builtin = is_imported_name ? Builtin::None : find_builtin("", ast_.name(id));
    meaning(id).builtin = builtin;
    return builtin == Builtin::None ? undeclared(id) : builtin_type(builtin, id, {});
  }
  const bool may_be_overloaded =
      ast_.kind(first) == NodeKind::Function || ast_.kind(first) == NodeKind::Event;
  if (!may_be_overloaded || is_imported_name) return check(first);

  const NodeId contract = ast_.contract_of(id);
  Candidates candidates;
  if (!ast_.contract_of(first)) {
    for (const NodeId found : scopes_.find(ast_.file_of(id), ast_.symbol(id)))
      candidates.push_back(declared(found));
  } else {
    for (const NodeId found : overloads(inheritance_.members(contract, ast_.symbol(id)))) {
      if (is_in_scope(ast_, found, contract)) candidates.push_back(declared(found));
    }
  }
  return candidates.empty() ? check(first) : choose(id, candidates);
}

TypeId Checker::undeclared(NodeId id) {
  const NodeId contract = ast_.contract_of(id);
  FileId file = ast_.file_of(id);
  std::string message = fmt::format("`{}` is not declared", shorten(ast_.name(id), 60));
  if (ast_.kind(ast_.parent(id)) == NodeKind::ImportName) {
    file = ast_.imported(ast_.owner(ast_.parent(id)));
    message += " in the imported file";
  }
  // An error that is already reported may explain it.
  const bool is_base =
      ast_.kind(ast_.parent(id)) == NodeKind::Invocation && ast_.owner(ast_.parent(id)) == contract;
  if (file && !scopes_.is_open(file) &&
      (!contract || is_base || inheritance_.is_complete(contract))) {
    report(ast_[id].name, syntax::Problem::Name, message,
           "check its spelling, or declare or import it");
  }
  return Types::kUnknown;
}

TypeId Checker::yul_name(NodeId id) {
  const NodeId target = meaning(id).target;
  if (ast_.kind(target) == NodeKind::YulFunction && ast_.kind(id) == NodeKind::YulCall)
    return single(type_of(target).inner);
  if (target) return Types::kWord;
  const int results = yul_results(ast_.name(id));
  if (results < 0) undeclared(id);
  return results == 0 ? Types::kNothing : Types::kWord;
}

// The members of one name that are not overridden. Each list is built on that of the next entry.
std::span<const NodeId> Checker::overloads(EntryId first) {
  if (!first) return {};
  if (const Inheritance::Entry& only = inheritance_[first]; !only.next) {
    check(only.declaration);
    return {&only.declaration, 1};
  }
  SmallVector<EntryId> missing;
  for (EntryId at = first; at && !overloads_.contains(at); at = inheritance_[at].next)
    missing.push_back(at);
  for (std::size_t i = missing.size(); i-- > 0;) {
    const NodeId own = inheritance_[missing[i]].declaration;
    check(own);
    const auto is_hidden = [&](NodeId other) {
      if (ast_.kind(own) == NodeKind::Using) return ast_.text(own) == ast_.text(other);
      if (!meaning(own).detail || !meaning(other).detail) return ast_.kind(own) == ast_.kind(other);
      return program_.same_parameters(own, other);
    };
    SmallVector<NodeId, 2> list{own};
    for (const NodeId other : overloads_[inheritance_[missing[i]].next]) {
      file_.steps.take();
      if (!is_hidden(other)) list.push_back(other);
    }
    overloads_.try_emplace(missing[i], std::move(list));
  }
  file_.steps.take(overloads_[first].size());
  return overloads_[first];
}

NodeId Checker::call_of(NodeId callee) const {
  NodeId above = ast_.parent(callee);
  while (ast_.kind(above) == NodeKind::CallOptions && ast_.child(above) == callee) {
    callee = std::exchange(above, ast_.parent(above));
  }
  return ast_.kind(above) == NodeKind::Call && ast_.child(above) == callee ? above : NodeId{};
}

// 2 if the function takes the call's arguments, 1 if it only takes as many, else 0.
int Checker::fit(TypeId function, NodeId call) {
  const Type& type = types_[function];
  if (!type.is(TypeKind::Function)) return 0;
  const auto parameters = types_.components(type.key).subspan(type.is_bound ? 1 : 0);
  const SmallVector<NodeId> arguments =
      ordered_arguments(ast_, call, type.declaration, type.is_bound);
  file_.steps.take(arguments.size() + 1);
  if (arguments.size() != parameters.size()) return 0;
  const auto takes = [&](NodeId argument, TypeId parameter) {
    return argument && converts(check(argument), parameter);
  };
  return std::ranges::equal(arguments, parameters, takes) ? 2 : 1;
}

TypeId Checker::choose(NodeId id, const Candidates& candidates) {
  const Candidate* best = &candidates.front();
  if (const NodeId call = candidates.size() > 1 ? call_of(id) : NodeId{}) {
    int best_fit = -1;
    for (const Candidate& candidate : candidates) {
      const int its_fit = fit(candidate.type, call);
      if (its_fit <= best_fit) continue;
      best_fit = its_fit;
      best = &candidate;
    }
  }
  meaning(id).target = best->declaration;
  meaning(id).builtin = best->builtin;
  return best->type;
}

}  // namespace solassay::sema
