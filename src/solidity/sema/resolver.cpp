#include "solidity/sema/resolver.h"

#include <fmt/core.h>
#include <algorithm>

#include "solidity/syntax/dialects.h"

namespace solassay::sema {

using enum syntax::NodeKind;
using syntax::Problem;

bool is_in_scope(const Ast& ast, NodeId member, NodeId contract) {
  const syntax::Visibility visibility = ast[member].visibility;
  return visibility != syntax::Visibility::External &&
         (visibility != syntax::Visibility::Private || ast.contract_of(member) == contract);
}

Resolver::Resolver(Program& program, const FileScopes& scopes)
    : program_(program), ast_(program.ast()), scopes_(scopes), locals_(ast_.symbol_count()) {}

void Resolver::resolve(FileId file) {
  file_ = file;
  has_block_scopes_ = syntax::has_block_scopes(ast_, file);
  visit_children(ast_.files()[file].root);
}

// A contract's name, perhaps behind the names of imported files.
NodeId Resolver::base_named(NodeId path) {
  FileId file = ast_.file_of(path);
  if (ast_.kind(path) == Member) {
    const NodeId module = base_named(ast_.child(path));
    file = ast_.kind(module) == Import ? ast_.imported(module) : FileId{};
  }
  if (!file) return {};
  const std::span<const NodeId> found = scopes_.find(file, ast_.symbol(path));
  return found.empty() ? NodeId{} : found.front();
}

// Bases first, and without recursion: a chain may be as long as the input.
void Resolver::linearise_all() {
  for (const syntax::SourceFile& file : ast_.files()) {
    for (const NodeId item : ast_.children(file.root)) {
      if (ast_.kind(item) == Contract) program_.contracts_.push_back(item);
    }
  }
  Steps steps(std::min<std::size_t>(4'000'000 + (8 * ast_.size()), 16'000'000));
  FlatSet<NodeId> entered;
  std::vector<std::pair<NodeId, bool>> stack;
  for (const NodeId contract : program_.contracts_) {
    stack.emplace_back(contract, false);
    while (!stack.empty()) {
      const auto [next, bases_done] = stack.back();
      stack.pop_back();
      if (bases_done) linearise(next, steps);
      if (bases_done || !entered.insert(next).second) continue;
      stack.emplace_back(next, true);
      for (const NodeId invocation : ast_.children(ast_.child(next))) {
        const NodeId base = base_named(ast_.child(invocation));
        if (ast_.kind(base) == Contract) stack.emplace_back(base, false);
      }
    }
  }
}

void Resolver::linearise(NodeId contract, Steps& steps) {
  const auto report = [&](Problem problem, std::string_view what, std::string remedy) {
    program_.diagnostics_.push_back({ast_[contract].name, problem,
                                     fmt::format("`{}` {}", ast_.name(contract), what),
                                     std::move(remedy)});
  };
  std::vector<NodeId> bases;
  const auto written = ast_.children(ast_.child(contract));
  for (const NodeId invocation : written) {
    const NodeId base = base_named(ast_.child(invocation));
    if (program_.inheritance_.has(base)) {
      bases.push_back(base);
    } else if (ast_.kind(base) == Contract) {
      report(Problem::Type, "inherits from itself", "take it out of the cycle of bases");
    } else if (base && ast_.kind(base) != ImportName) {
      report(Problem::Type, "inherits from what is no contract", "name a contract or an interface");
    }
  }
  std::ranges::copy_if(bases, std::back_inserter(program_.bases_),
                       [&](NodeId base) { return ast_.bears_on(contract, base); });
  try {
    if (!program_.inheritance_.add(contract, bases, bases.size() == written.size(), steps)) {
      report(Problem::Type, "has bases that cannot be linearised",
             "list them from the most basic to the most derived");
    }
  } catch (const Steps::Exhausted&) {
    report(Problem::Limit, "is past the limit on inherited members", "name fewer files at a time");
  }
}

void Resolver::declare(NodeId declaration) {
  if (!declaration || !ast_.symbol(declaration)) return;
  const Symbol name = ast_.symbol(declaration);
  shadowed_.emplace_back(name, std::exchange(locals_[name], declaration));
}

void Resolver::leave_scope(std::size_t mark) {
  for (; shadowed_.size() > mark; shadowed_.pop_back()) {
    locals_[shadowed_.back().first] = shadowed_.back().second;
  }
}

NodeId Resolver::find(Symbol name, NodeId user) {
  if (locals_[name]) return locals_[name];
  const NodeId contract = ast_.contract_of(user);
  const Inheritance& inheritance = program_.inheritance_;
  for (EntryId at = inheritance.members(contract, name); at; at = inheritance[at].next) {
    if (is_in_scope(ast_, inheritance[at].declaration, contract))
      return inheritance[at].declaration;
  }
  const std::span<const NodeId> found = scopes_.find(file_, name);
  return found.empty() ? NodeId{} : found.front();
}

void Resolver::visit_children(NodeId id) {
  for (const NodeId child : ast_.children(id)) visit(child);
}

void Resolver::visit(NodeId id) {
  if (!id) return;
  switch (ast_.kind(id)) {
    case Identifier:
      program_.meanings_[id].target = find(ast_.symbol(id), id);
      return;
    case YulCall:
    case YulName:
      visit_yul_name(id);
      return;
    case ImportName:
      if (const FileId from = ast_.imported(ast_.parent(id))) {
        const std::span<const NodeId> found = scopes_.find(from, ast_.symbol(ast_.child(id)));
        if (!found.empty()) program_.meanings_[ast_.child(id)].target = found.front();
      }
      return;
    case Invocation: {
      // A member may have the name of a base, as a getter or a constructor of 0.4 has.
      NodeId first = ast_.child(id);
      visit_children(id);
      while (ast_.kind(first) == Member) first = ast_.child(first);
      if (ast_.kind(ast_.owner(id)) == Contract)
        program_.meanings_[first].target = base_named(first);
      return;
    }
    case Function:
    case Modifier:
    case YulFunction:
      visit_callable(id);
      return;
    case Block:
    case For:
    case Clause:
    case YulBlock:
    case YulFor:
      visit_scope(id);
      return;
    case Declaration:
    case YulLet:
      visit_children(id);
      if (!has_block_scopes_ && ast_.kind(id) == Declaration) return;
      for (const NodeId variable : ast_.children(ast_.child(id))) declare(variable);
      return;
    default:
      visit_children(id);
      return;
  }
}

void Resolver::visit_callable(NodeId id) {
  const syntax::Callable parts = ast_.callable(id);
  const auto children = ast_.children(id);
  for (const NodeId list : children.first(2)) visit(list);
  const std::size_t mark = shadowed_.size();
  for (const NodeId variable : parts.parameters) declare(variable);
  for (const NodeId variable : parts.returns) declare(variable);
  if (!has_block_scopes_ && parts.body && ast_.kind(id) != YulFunction) {
    for (NodeId inner = ast_.first_descendant(parts.body); inner < parts.body; ++inner.index) {
      if (ast_.kind(inner) == Variable && ast_.kind(ast_.owner(inner)) == Declaration)
        declare(inner);
    }
  }
  for (const NodeId part : children.subspan(2)) visit(part);
  leave_scope(mark);
}

void Resolver::hoist_yul(NodeId block) {
  for (const NodeId statement : ast_.children(block)) {
    if (ast_.kind(statement) == YulFunction || ast_.kind(statement) == YulLabel) declare(statement);
  }
}

void Resolver::visit_scope(NodeId id) {
  const std::size_t mark = shadowed_.size();
  auto children = ast_.children(id);
  if (ast_.kind(id) == YulBlock) hoist_yul(id);
  if (ast_.kind(id) == YulFor || ast_.kind(id) == Clause) {
    // What the first part declares is seen in the others.
    for (const NodeId item : ast_.children(children.front())) {
      visit(item);
      if (ast_.kind(item) == Variable) declare(item);
    }
    children = children.subspan(1);
  }
  for (const NodeId child : children) visit(child);
  leave_scope(mark);
}

void Resolver::visit_yul_name(NodeId id) {
  visit_children(id);
  NodeId found = locals_[ast_.symbol(id)];
  if (ast_.kind(id) == YulCall) {
    if (ast_.kind(found) != YulFunction) found = {};
  } else if (ast_.kind(found) != YulVariable) {
    // Before 0.6 a bare `gas` or `caller` is the instruction, whatever Solidity calls so.
    const bool is_instruction =
        !ast_.files()[file_].version.since(6) && yul_results(ast_.name(id)) >= 0;
    const Symbol stem = ast_.yul_stem(id);
    found = is_instruction ? NodeId{} : find(ast_.symbol(id), id);
    if (!found && stem) found = find(stem, id);
  }
  program_.meanings_[id].target = found;
}

}  // namespace solassay::sema
