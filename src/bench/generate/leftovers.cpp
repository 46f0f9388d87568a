#include "bench/generate/leftovers.h"

#include <algorithm>

namespace solassay::bench::generate {

class Leftovers::Sweep {
 public:
  Sweep(const Leftovers& index, Mutation& mutation, const std::set<syntax::FileId>& files)
      : index_(index),
        program_(index.program_),
        ast_(program_.ast()),
        mutation_(mutation),
        files_(files) {}

  bool run() {
    // The list grows as declarations are removed.
    std::size_t next = 0;
    while (next < mutation_.dropped.size()) {
      const NodeId top = mutation_.dropped[next++];
      for (NodeId id = ast_.first_descendant(top); id <= top; ++id.index) {
        const NodeId target = program_.target(id);
        if (target && is_gone(id) && !is_gone(target) && !settle(id, target)) return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_gone(NodeId id) const {
    const auto holds = [&](NodeId part) { return ast_[part].span.holds(ast_[id].span); };
    return std::ranges::any_of(mutation_.dropped, holds) &&
           std::ranges::none_of(mutation_.kept, holds);
  }

  // Those that stay, other than in an import or a `using`.
  [[nodiscard]] std::vector<NodeId> uses_of(NodeId declaration) const {
    std::vector<NodeId> left;
    const auto found = index_.uses_.find(declaration);
    if (found == index_.uses_.end()) return left;
    std::ranges::copy_if(found->second, std::back_inserter(left), [&](NodeId id) {
      return files_.contains(ast_.file_of(id)) && !is_gone(id);
    });
    return left;
  }

  // Whether the file still needs what it imports or attaches for the sake of that declaration.
  [[nodiscard]] bool is_still_wanted(NodeId use, NodeId declaration) const {
    const NodeId contract = ast_.contract_of(declaration);
    const bool is_library = contract && ast_[contract].keyword == syntax::Keyword::Library;
    const bool is_imported = ast_.kind(ast_.owner(declaration)) == NodeKind::SourceUnit;
    const syntax::FileId file = ast_.file_of(use);
    if (ast_.file_of(declaration) == file || (!is_library && !is_imported)) return true;
    const auto is_used_here = [&](NodeId one) {
      return std::ranges::any_of(uses_of(one), [&](NodeId id) { return ast_.file_of(id) == file; });
    };
    return is_used_here(is_library ? contract : declaration) ||
           (is_library && std::ranges::any_of(ast_.members(contract), is_used_here));
  }

  [[nodiscard]] bool is_write(NodeId use) const {
    NodeId place = use;
    while ((ast_.kind(ast_.parent(place)) == NodeKind::Index ||
            ast_.kind(ast_.parent(place)) == NodeKind::Member) &&
           ast_.child(ast_.parent(place)) == place)
      place = ast_.parent(place);
    const syntax::Node& user = ast_[ast_.parent(place)];
    return user.kind == NodeKind::Delete ||
           (user.kind == NodeKind::Assign && ast_.child(ast_.parent(place)) == place);
  }

  bool drop(NodeId declaration) {
    mutation_.dropped.push_back(declaration);
    // What is within it has no edit of its own any more.
    std::erase_if(mutation_.edits,
                  [&](const Edit& edit) { return ast_[declaration].span.holds(edit.span); });
    mutation_.edits.push_back(removal(ast_, declaration));
    return !ast_[declaration].span.holds(ast_[mutation_.function].span);
  }

  bool settle_variable(NodeId use, NodeId variable, const std::vector<NodeId>& left) {
    const NodeId owner = ast_.owner(variable);
    const syntax::Node& node = ast_[variable];
    if (ast_.kind(owner) == NodeKind::Declaration) {
      const NodeId block = ast_.parent(owner);
      return !left.empty() || (ast_.children(ast_.child(owner)).size() == 1 &&
                               is_pure(program_, owner) && ast_.kind(block) == NodeKind::Block &&
                               std::ranges::count_if(ast_.children(block),
                                                     [&](NodeId id) { return !is_gone(id); }) > 1 &&
                               drop(owner));
    }
    const bool is_public = node.visibility == syntax::Visibility::Public;
    if (node.mutability == syntax::Mutability::Constant)
      return !left.empty() || (!is_public && drop(variable));
    if (!ast_.is_state_variable(variable) && ast_.kind(owner) != NodeKind::Struct)
      return !left.empty();
    // One that is never written, or never read, is as plain to see as one that is not used.
    const auto is_like = [&](NodeId id) { return is_write(id) == is_write(use); };
    return std::ranges::any_of(left, is_like) || (is_public && !is_write(use));
  }

  // What others may call, or what overrides or is overridden, stays without being odd.
  [[nodiscard]] bool may_stay_unused(NodeId code) const {
    const NodeId contract = ast_.contract_of(code);
    if (ast_.kind(code) == NodeKind::Function &&
        (sema::is_externally_visible(ast_, code) ||
         (contract && ast_[contract].keyword == syntax::Keyword::Library &&
          ast_[code].visibility != syntax::Visibility::Private)))
      return true;
    return !ast_.callable(code).body ||
           std::ranges::any_of(index_.declarations_.at(ast_.symbol(code)), [&](NodeId other) {
             return other != code && files_.contains(ast_.file_of(other)) &&
                    (ast_.child(other, 3) || ast_.child(code, 3) || !ast_.version(code).since(6));
           });
  }

  bool settle(NodeId use, NodeId declaration) {
    if (!is_still_wanted(use, declaration)) return false;
    if (!ast_.files()[ast_.file_of(declaration)].requested) return true;
    const std::vector<NodeId> left = uses_of(declaration);
    const NodeKind kind = ast_.kind(declaration);
    if (kind == NodeKind::Variable) return settle_variable(use, declaration, left);
    if (!left.empty()) return true;
    if (kind == NodeKind::Function || kind == NodeKind::Modifier)
      return may_stay_unused(declaration) || drop(declaration);
    return (kind != NodeKind::Error && kind != NodeKind::Event) || drop(declaration);
  }

  const Leftovers& index_;
  const sema::Program& program_;
  const syntax::Ast& ast_;
  Mutation& mutation_;
  const std::set<syntax::FileId>& files_;
};

Leftovers::Leftovers(const sema::Program& program) : program_(program) {
  const syntax::Ast& ast = program.ast();
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    const NodeKind kind = ast.kind(id);
    if (kind == NodeKind::Function || kind == NodeKind::Modifier)
      declarations_[ast.symbol(id)].push_back(id);
    const NodeKind above = ast.kind(ast.parent(id));
    if (program.target(id) && above != NodeKind::ImportName && above != NodeKind::UsingEntry &&
        kind != NodeKind::ImportName)
      uses_[program.target(id)].push_back(id);
  }
}

bool Leftovers::remove(Mutation& mutation, const std::set<syntax::FileId>& files) const {
  return Sweep(*this, mutation, files).run();
}

}  // namespace solassay::bench::generate
