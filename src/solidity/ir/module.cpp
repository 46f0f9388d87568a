#include "solidity/ir/module.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "solidity/ir/lowering.h"

namespace solassay::ir {

using syntax::NodeKind;

const Function* Module::function(NodeId declaration, NodeId contract) const {
  const syntax::Ast& ast = program_.ast();
  const bool creates = ast.kind(declaration) == NodeKind::Contract;
  if (!creates && !ast.callable(declaration).body) return nullptr;
  std::vector<NodeId> key{declaration};
  std::size_t size = declaration.index - ast.first_descendant(declaration).index;
  for (const NodeId invocation :
       creates ? std::span<const NodeId>() : ast.callable(declaration).modifiers) {
    const NodeId named = program_.target(ast.child(invocation));
    if (ast.kind(named) != NodeKind::Modifier) continue;
    key.push_back(program_.dispatch(contract, named));
    size += key.back().index - ast.first_descendant(key.back()).index;
  }
  Entry* entry = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    entry = &entries_[std::move(key)];
  }
  const std::scoped_lock lock(entry->mutex);
  if (!std::exchange(entry->is_done, true)) {
    // Modifiers with two `_` each double the code, so the limit also follows the size of the
    // source.
    const std::size_t most =
        creates ? limits::kInstructions : std::min(limits::kInstructions, 10'000 + (100 * size));
    try {
      entry->function =
          Lowering(program_, declaration, creates ? declaration : contract, most).run();
    } catch (const sema::Steps::Exhausted&) {
      entry->function.reset();
    }
  }
  return entry->function ? &entry->function.value() : nullptr;
}

NodeId Module::callee(const Inst& inst, NodeId contract) const {
  switch (inst.dispatch) {
    case Dispatch::Static:
      break;
    case Dispatch::Virtual:
      return program_.dispatch(contract, inst.declaration);
    case Dispatch::Super:
      return program_.dispatch_super(contract, program_.ast().contract_of(inst.node),
                                     inst.declaration);
  }
  return inst.declaration;
}

std::vector<syntax::Diagnostic> Module::diagnostics() const {
  const std::scoped_lock lock(mutex_);
  const syntax::Ast& ast = program_.ast();
  std::vector<syntax::Diagnostic> found;
  for (const auto& [key, entry] : entries_) {
    if (entry.function) continue;
    found.push_back({ast[key.front()].span, syntax::Problem::Limit,
                     fmt::format("`{}` is too large or too deep once its modifiers are inlined",
                                 ast.qualified_name(key.front())),
                     "split it, or use fewer modifiers with more than one `_`"});
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<NodeId> bodies_in(const Program& program, syntax::FileId file) {
  const syntax::Ast& ast = program.ast();
  std::vector<NodeId> found;
  for (NodeId id = ast.files()[file].first; id < ast.files()[file].root; ++id.index) {
    const NodeKind kind = ast.kind(id);
    const bool is_function =
        (kind == NodeKind::Function || kind == NodeKind::YulFunction) && ast.callable(id).body;
    const bool is_created = kind == NodeKind::Contract &&
                            ast[id].keyword == syntax::Keyword::Contract && !program.is_base(id);
    if (is_function || is_created) found.push_back(id);
  }
  std::ranges::sort(found, {}, [&](NodeId id) { return ast[id].span.begin; });
  return found;
}

}  // namespace solassay::ir
