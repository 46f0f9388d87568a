#include "grounding/changes.h"

#include <algorithm>
#include <map>
#include <set>

#include "solidity/syntax/lexer.h"

namespace solassay::grounding {
namespace {

using syntax::Ast;
using N = syntax::NodeKind;

// With its contract's name. A contract stands for its header.
std::string tokens_of(const Ast& ast, NodeId id) {
  std::string_view code = ast.text(id);
  if (ast.kind(id) == N::Contract) code = code.substr(0, code.find('{'));
  std::string out(ast.contract_of(id) ? ast.name(ast.contract_of(id)) : "");
  for (const syntax::Token& token : syntax::lex_code(code, code.size() + 1))
    out.append(" ").append(token.text(code));
  return out;
}

// Removing one of these can change what the rest of a contract does.
std::string override_key(const Ast& ast, NodeId id) {
  if (ast.kind(id) != N::Function && ast.kind(id) != N::Modifier && ast.kind(id) != N::Using)
    return {};
  return ast.kind(id) == N::Using ? tokens_of(ast, id) : std::string(ast.short_name(id));
}

}  // namespace

void Changes::compare(FileId file, std::string_view before) {
  const Ast& ast = program_.ast();
  const Ast old({{"", std::string(before), syntax::parse(before)}});
  std::set<std::string> known;
  std::map<std::string, std::set<std::string>, std::less<>> removed;  // By contract.
  for (const NodeId id : declarations_in(old, FileId{0})) {
    known.insert(tokens_of(old, id));
    if (const NodeId contract = old.contract_of(id))
      removed[std::string(old.name(contract))].insert(override_key(old, id));
  }
  bool is_all_changed = false;
  std::vector<NodeId> contracts;
  for (const NodeId id : declarations_in(ast, file)) {
    if (ast.kind(id) == N::Contract) contracts.push_back(id);
    if (const NodeId contract = ast.contract_of(id))
      removed[std::string(ast.name(contract))].erase(override_key(ast, id));
    if (known.contains(tokens_of(ast, id))) continue;
    mark(id);
    // Another version of the language gives the same tokens another meaning.
    is_all_changed =
        is_all_changed || (ast.kind(id) == N::Pragma &&
                           ast.version(id).series() != old.files()[FileId{0}].version.series());
  }
  for (const NodeId contract : contracts) {
    const std::set<std::string>& gone = removed[std::string(ast.name(contract))];
    const auto was_override = [&](NodeId base) {
      return std::ranges::any_of(ast.members(base), [&](NodeId member) {
        return base != contract && gone.contains(override_key(ast, member));
      });
    };
    if (is_all_changed ||
        std::ranges::any_of(program_.inheritance().linearisation(contract), was_override))
      mark(contract);
  }
}

void Changes::mark(NodeId declaration) {
  const Ast& ast = program_.ast();
  const NodeId contract = ast.contract_of(declaration);
  changed_.insert(ast.kind(declaration) == N::Using && contract ? contract : declaration);
  if (ast.kind(declaration) != N::Function || !contract) return;
  for (const NodeId base : program_.inheritance().linearisation(contract)) {
    for (const NodeId member : ast.members(base)) {
      if (ast.kind(member) == N::Function && ast.name(member) == ast.name(declaration))
        called_.insert(member);
    }
  }
}

bool Changes::affect(const Root& root) const {
  const auto is_changed = [&](NodeId id) { return changed_.contains(id); };
  return is_changed(root.contract) || std::ranges::any_of(root.code, is_changed) ||
         std::ranges::any_of(root.calls, [&](NodeId id) { return called_.contains(id); }) ||
         std::ranges::any_of(named_by(program_, root.code), is_changed);
}

}  // namespace solassay::grounding
