#include "review/context/changes.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <set>

#include "base/hash.h"
#include "solidity/syntax/lexer.h"

namespace solassay::review::context {
namespace {

using syntax::Ast;
using syntax::NodeKind;

std::string tokens_of(const Ast& ast, NodeId id) {
  if (!id) return {};
  const std::string_view code = ast.text(id);
  std::string out;
  for (const syntax::Token& token : syntax::lex_code(code, code.size() + 1))
    out.append(" ").append(token.text(code));
  return out;
}

// A contract stands for its header, since its members are compared one by one.
std::vector<NodeId> parts_of(const Ast& ast, NodeId declaration) {
  if (ast.kind(declaration) != NodeKind::Contract) return {declaration};
  const auto [bases, layout] = ast.parts<2>(declaration);
  std::vector<NodeId> parts(ast.children(bases).begin(), ast.children(bases).end());
  if (layout) parts.push_back(layout);
  return parts;
}

// Describes the declarations of one version in terms that do not depend on its ids.
class Index {
 public:
  explicit Index(const Revision& revision) : program_(revision.program), ast_(program_.ast()) {
    for (const FileId file : ast_.files().ids()) {
      paths_.push_back(revision.path_of(file));
      std::ranges::copy(declarations_in(ast_, file), std::back_inserter(declarations));
    }
  }

  // Equal for the same declaration in both versions, whatever its body.
  [[nodiscard]] std::string name_of(NodeId id) const {
    std::string name = paths_[ast_.file_of(id).index] + " " + ast_.qualified_name(id);
    if (ast_.kind(id) != NodeKind::Function) return name;
    for (const NodeId parameter : ast_.callable(id).parameters)
      name += tokens_of(ast_, ast_.child(parameter));
    return name;
  }

  [[nodiscard]] Digest meaning_of(NodeId id) const {
    // Another version of the language gives the same tokens another meaning.
    const syntax::Version version = ast_.version(id);
    std::string text = fmt::format("{} {} {}", version.series(), static_cast<int>(ast_[id].keyword),
                                   ast_[id].has(syntax::Flag::Abstract));
    for (const NodeId part : parts_of(ast_, id)) {
      text += tokens_of(ast_, part);
      for (NodeId at = ast_.first_descendant(part); at < part; ++at.index) {
        const NodeId target = program_.target(at);
        if (target && !ast_[part].span.holds(ast_[target].span)) text += "\n" + name_of(target);
      }
    }
    return digest_of({name_of(id), text});
  }

  // The names of each contract's functions and modifiers, with their parameters.
  [[nodiscard]] std::set<std::string> callables_of(NodeId contract) const {
    std::set<std::string> found;
    const std::size_t prefix = name_of(contract).size();
    for (const NodeId member : ast_.members(contract)) {
      if (ast_.kind(member) == NodeKind::Function || ast_.kind(member) == NodeKind::Modifier)
        found.insert(name_of(member).substr(prefix));
    }
    return found;
  }

  // Whether one of `earlier` is gone, and other code now runs in its place: a base's, or for a
  // constructor, none.
  [[nodiscard]] bool lost_override(NodeId contract, std::set<std::string> earlier) const {
    for (const std::string& kept : callables_of(contract)) earlier.erase(kept);
    if (earlier.empty()) return false;
    const auto is_gone = [&](const std::string& name) { return earlier.contains(name); };
    return std::ranges::any_of(earlier,
                               [](const auto& name) { return name.starts_with(".constructor"); }) ||
           std::ranges::any_of(program_.inheritance().linearisation(contract), [&](NodeId base) {
             return std::ranges::any_of(callables_of(base), is_gone);
           });
  }

  std::vector<NodeId> declarations;

 private:
  const sema::Program& program_;
  const Ast& ast_;
  std::vector<std::string> paths_;
};

}  // namespace

Changes::Changes(const Revision& before, const Revision& now) : program_(now.program) {
  const Index old(before);
  std::set<Digest> known;
  for (const NodeId id : old.declarations) known.insert(old.meaning_of(id));
  std::map<std::string, std::set<std::string>> callables;
  for (const NodeId contract : before.program.contracts())
    callables[old.name_of(contract)] = old.callables_of(contract);

  const Index current(now);
  for (const NodeId id : current.declarations) {
    if (!known.contains(current.meaning_of(id))) mark(id);
  }
  for (const NodeId contract : program_.contracts()) {
    if (current.lost_override(contract, callables[current.name_of(contract)])) mark(contract);
  }
}

void Changes::mark(NodeId declaration) {
  const Ast& ast = program_.ast();
  const NodeId contract = ast.contract_of(declaration);
  changed_.insert(declaration);
  if (!contract || contract == declaration) return;
  for (const NodeId base : program_.inheritance().linearisation(contract)) {
    for (const NodeId member : ast.members(base)) {
      if (ast.kind(member) == NodeKind::Function && ast.name(member) == ast.name(declaration))
        called_.insert(member);
    }
  }
}

bool Changes::has_changed_base(NodeId contract) const {
  return contract && std::ranges::any_of(program_.inheritance().linearisation(contract),
                                         [&](NodeId base) { return changed_.contains(base); });
}

bool Changes::uses_changed(NodeId user) const {
  const Ast& ast = program_.ast();
  const auto constructs_anew = [&](NodeId base) {
    return changed_.contains(base) ||
           changed_.contains(program_.special_function(base, syntax::Keyword::Constructor));
  };
  for (NodeId at = ast.first_descendant(user); at < user; ++at.index) {
    if (changed_.contains(program_.target(at))) return true;
    const NodeId created =
        ast.kind(at) == NodeKind::New ? program_.target(ast.child(at)) : NodeId{};
    if (ast.kind(created) == NodeKind::Contract &&
        std::ranges::any_of(program_.inheritance().linearisation(created), constructs_anew))
      return true;
  }
  return changed_.contains(user);
}

bool Changes::affect(const Root& root) const {
  std::vector<NodeId> code = root.code;
  // A creation also runs the arguments in `is Base(LIMIT)`.
  if (root.declaration == root.contract) {
    for (const NodeId base : program_.inheritance().linearisation(root.contract))
      std::ranges::copy(parts_of(program_.ast(), base), std::back_inserter(code));
  }
  std::ranges::copy(named_by(program_, code), std::back_inserter(code));
  return has_changed_base(root.contract) ||
         std::ranges::any_of(root.calls, [&](NodeId id) { return called_.contains(id); }) ||
         std::ranges::any_of(code, [&](NodeId id) { return uses_changed(id); });
}

}  // namespace solassay::review::context
