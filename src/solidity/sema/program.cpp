#include "solidity/sema/program.h"

#include <algorithm>

#include "base/parallel.h"
#include "solidity/sema/checker.h"
#include "solidity/sema/resolver.h"

namespace solassay::sema {

using syntax::Keyword;
using syntax::NodeKind;
using syntax::Visibility;

namespace {

// Calls `work` on all cores, with runs of files that together are all of them. A run shares its
// caches, and is long enough to be worth a task.
void for_runs_of_files(const Ast& ast, const std::function<void(std::span<const FileId>)>& work) {
  constexpr std::size_t kFewestNodes = 2048;
  constexpr std::size_t kMostRuns = 256;
  const std::size_t wanted = std::max(kFewestNodes, ast.size() / kMostRuns);
  std::vector<std::vector<FileId>> runs;
  for (const FileId file : ast.files().ids()) {
    if (runs.empty() ||
        ast.files()[file].first.index - ast.files()[runs.back().front()].first.index >= wanted)
      runs.emplace_back();
    runs.back().push_back(file);
  }
  parallel_for(runs.size(), [&](std::size_t i) { work(runs[i]); });
}

// Real code has about one type for this many nodes.
constexpr std::size_t kNodesForType = 8;

}  // namespace

Program::Program(Ast ast)
    : ast_(std::move(ast)),
      types_(ast_.size() / kNodesForType),
      inheritance_(ast_),
      diagnostics_(ast_.diagnostics()) {
  const FileScopes scopes(ast_);
  resolve_names(scopes);
  check_types(scopes);
  std::ranges::sort(bases_);
  std::ranges::sort(diagnostics_);
}

void Program::resolve_names(const FileScopes& scopes) {
  parallel_invoke(
      {[&] { Resolver(*this, scopes).linearise_all(); }, [&] { meanings_.resize(ast_.size()); }});
  for_runs_of_files(ast_, [&](std::span<const FileId> files) {
    Resolver resolver(*this, scopes);
    for (const FileId file : files) resolver.resolve(file);
  });
}

void Program::check_types(const FileScopes& scopes) {
  const Checker::Index index(ast_);
  Table<FileId, Checker::FileState> states;
  Checker of_declarations(*this, scopes, index);
  for (const FileId file : ast_.files().ids()) states.add(of_declarations.check_declarations(file));
  types_.settle();
  for_runs_of_files(ast_, [&](std::span<const FileId> files) {
    Checker checker(*this, scopes, index);
    for (const FileId file : files)
      states[file] = checker.check_bodies(file, std::move(states[file]));
  });
  types_.close();
  for (Checker::FileState& state : states)
    std::ranges::move(state.diagnostics, std::back_inserter(diagnostics_));
}

bool is_externally_visible(const Ast& ast, NodeId declaration) {
  const syntax::Node& node = ast[declaration];
  if (node.kind == NodeKind::Variable) return node.visibility == Visibility::Public;
  return node.kind == NodeKind::Function && node.keyword != Keyword::Constructor &&
         ast.contract_of(declaration) && node.visibility != Visibility::Private &&
         node.visibility != Visibility::Internal;
}

bool Program::is_base(NodeId contract) const {
  return std::ranges::binary_search(bases_, contract);
}

NodeId Program::special_function(NodeId contract, Keyword keyword) const {
  for (const NodeId member : ast_.members(contract)) {
    if (ast_.kind(member) == NodeKind::Function && ast_[member].keyword == keyword) return member;
  }
  return {};
}

bool Program::same_parameters(NodeId a, NodeId b) const {
  const TypeId first = meanings_[a].detail;
  const TypeId second = meanings_[b].detail;
  if (!first || !second || types_[first].key != types_[second].key) return a == b;
  if (a == b) return true;
  // Two types that are both unknown are told apart by how they are written.
  const auto ours = ast_.callable(a).parameters;
  const auto theirs = ast_.callable(b).parameters;
  if (ast_.kind(a) == NodeKind::Variable || ast_.kind(b) == NodeKind::Variable) return true;
  return std::ranges::equal(ours, theirs, [&](NodeId x, NodeId y) {
    return !type(x).is(TypeKind::Unknown) || ast_.text(ast_.child(x)) == ast_.text(ast_.child(y));
  });
}

NodeId Program::dispatch(NodeId contract, NodeId declaration) const {
  const NodeId home = ast_.contract_of(declaration);
  if (ast_[declaration].visibility == Visibility::Private || !inheritance_.derives(contract, home))
    return declaration;
  const bool is_modifier = ast_.kind(declaration) == NodeKind::Modifier;
  for (EntryId at = inheritance_.members(contract, ast_.symbol(declaration)); at;
       at = inheritance_[at].next) {
    const NodeId found = inheritance_[at].declaration;
    if (is_modifier ? ast_.kind(found) == NodeKind::Modifier
                    : ast_.kind(found) != NodeKind::Event && same_parameters(found, declaration)) {
      // A declaration without a body, as an interface has, hides nothing.
      if (ast_.kind(found) == NodeKind::Variable || ast_.callable(found).body) return found;
    }
  }
  return declaration;
}

NodeId Program::dispatch_super(NodeId contract, NodeId base, NodeId declaration) const {
  for (EntryId at = inheritance_.members_after(contract, base, ast_.symbol(declaration)); at;
       at = inheritance_[at].next) {
    const NodeId found = inheritance_[at].declaration;
    if (ast_.kind(found) == NodeKind::Function && ast_.callable(found).body &&
        same_parameters(found, declaration)) {
      return found;
    }
  }
  return declaration;
}

std::vector<NodeId> Program::external_members(NodeId contract) const {
  std::vector<NodeId> found;
  FlatMap<Symbol, SmallVector<NodeId, 2>> taken;
  for (const NodeId base : inheritance_.linearisation(contract)) {
    const auto members = ast_.members(base);
    for (std::size_t i = members.size(); i-- > 0;) {
      const NodeId member = members[i];
      if (!is_externally_visible(ast_, member)) continue;
      auto& namesakes = taken[ast_.symbol(member)];
      const auto hides = [&](NodeId other) {
        return ast_.symbol(member) ? same_parameters(other, member)
                                   : ast_[other].keyword == ast_[member].keyword;
      };
      if (std::ranges::any_of(namesakes, hides)) continue;
      namesakes.push_back(member);
      found.push_back(dispatch(contract, member));
    }
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace solassay::sema
