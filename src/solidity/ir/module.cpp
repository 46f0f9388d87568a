#include "solidity/ir/module.h"

#include <fmt/core.h>
#include <tbb/spin_mutex.h>
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "base/limits.h"
#include "solidity/ir/lowering.h"

namespace solassay::ir {

using syntax::NodeKind;

struct Module::Cache {
  struct Entry {
    // Lowering a function takes less time than waking a thread.
    tbb::spin_mutex mutex;
    std::atomic<bool> is_done = false;
    std::unique_ptr<const Function> function;
  };

  // A declaration with the modifiers that it names. These keys never change, and need no lock.
  FlatMap<NodeId, std::size_t> positions;
  std::vector<Entry> as_written;

  // By the declaration, then the modifiers that stand for those that it names.
  std::map<SmallVector<NodeId>, Entry> with_overrides;
  std::mutex mutex;
};

Module::Module(const Program& program) : program_(program), cache_(std::make_unique<Cache>()) {
  const syntax::Ast& ast = program.ast();
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    const NodeKind kind = ast.kind(id);
    const bool may_have_body =
        kind == NodeKind::Function || kind == NodeKind::Modifier || kind == NodeKind::YulFunction;
    if (kind == NodeKind::Contract || (may_have_body && ast.callable(id).body))
      cache_->positions.emplace(id, cache_->positions.size());
  }
  cache_->as_written = std::vector<Cache::Entry>(cache_->positions.size());
}

Module::~Module() = default;

const Function* Module::function(NodeId declaration, NodeId contract) const {
  const auto position = cache_->positions.find(declaration);
  if (position == cache_->positions.end()) return nullptr;
  const syntax::Ast& ast = program_.ast();
  const bool creates = ast.kind(declaration) == NodeKind::Contract;
  SmallVector<NodeId> key{declaration};
  bool has_override = false;
  for (const NodeId invocation :
       creates ? std::span<const NodeId>() : ast.callable(declaration).modifiers) {
    const NodeId named = program_.target(ast.child(invocation));
    if (ast.kind(named) != NodeKind::Modifier) continue;
    key.push_back(program_.dispatch(contract, named));
    has_override = has_override || key.back() != named;
  }
  Cache::Entry* entry = &cache_->as_written[position->second];
  if (has_override) {
    const std::scoped_lock lock(cache_->mutex);
    entry = &cache_->with_overrides[key];
  }
  if (entry->is_done) return entry->function.get();
  const std::scoped_lock lock(entry->mutex);
  if (entry->is_done) return entry->function.get();
  // Modifiers with two `_` each double the code, so the limit also follows the size of the source.
  std::size_t size = 0;
  for (const NodeId part : key) size += part.index - ast.first_descendant(part).index;
  const std::size_t most =
      creates ? limits::kInstructions : std::min(limits::kInstructions, 10'000 + (100 * size));
  try {
    entry->function = std::make_unique<const Function>(
        Lowering(program_, declaration, creates ? declaration : contract, most).run());
  } catch (const sema::Steps::Exhausted&) {
    entry->function.reset();
  }
  entry->is_done = true;
  return entry->function.get();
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
  const std::scoped_lock lock(cache_->mutex);
  const syntax::Ast& ast = program_.ast();
  std::vector<syntax::Diagnostic> found;
  const auto add = [&](NodeId declaration, const Cache::Entry& entry) {
    if (!entry.is_done || entry.function) return;
    found.push_back({ast[declaration].span, syntax::Problem::Limit,
                     fmt::format("`{}` is too large or too deep once its modifiers are inlined",
                                 ast.qualified_name(declaration)),
                     "split it, or use fewer modifiers with more than one `_`"});
  };
  for (const auto& [declaration, at] : cache_->positions) add(declaration, cache_->as_written[at]);
  for (const auto& [key, entry] : cache_->with_overrides) add(key.front(), entry);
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
