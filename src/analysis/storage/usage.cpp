#include "analysis/storage/usage.h"

#include <algorithm>

namespace solassay::analysis {

NodeId function_around(const Ast& ast, NodeId node) {
  while (node && ast.kind(node) != NodeKind::Function && ast.kind(node) != NodeKind::Modifier)
    node = ast.parent(node);
  return node;
}

NodeId overridden_by(const Program& program, NodeId member) {
  const Ast& ast = program.ast();
  const NodeId home = ast.contract_of(member);
  if (!home || !ast.symbol(member)) return {};
  const sema::Inheritance& inheritance = program.inheritance();
  for (sema::EntryId at = inheritance.members_after(home, home, ast.symbol(member)); at;
       at = inheritance[at].next) {
    const NodeId other = inheritance[at].declaration;
    if (ast.kind(other) == NodeKind::Modifier ||
        (ast.kind(other) == NodeKind::Function && program.same_parameters(other, member)))
      return other;
  }
  return {};
}

Usage::Usage(const Program& program) : ways_(program.ast().size()) {
  const Ast& ast = program.ast();
  const bool has_tests = !std::ranges::all_of(ast.files(), &syntax::SourceFile::is_production);
  for (NodeId id{0}; id.index < ast.size(); ++id.index) {
    if (ast.kind(id) == NodeKind::Function || ast.kind(id) == NodeKind::Modifier) {
      const NodeId base = overridden_by(program, id);
      if (base && ast.bears_on(id, base)) add(base, Way::Overridden);
    }
    const NodeId target = program.target(id);
    if (!target || (has_tests && !ast.bears_on(id, target))) continue;
    if (ast.kind(target) == NodeKind::Variable) {
      use_variable(program, id);
      continue;
    }
    add(target, Way::Read);
    if (program.type(id).calling == sema::Calling::Internal) add(target, Way::Internally);
  }
}

void Usage::use_variable(const Program& program, NodeId use) {
  const Ast& ast = program.ast();
  const NodeId variable = program.target(use);
  NodeId whole = use;
  bool is_part = false;
  for (NodeId above = ast.parent(whole);; above = ast.parent(whole = above)) {
    const bool steps_in =
        (ast.kind(above) == NodeKind::Index || ast.kind(above) == NodeKind::Member) &&
        ast.child(above) == whole && program.type(whole).is_reference();
    if (!steps_in && ast.kind(above) != NodeKind::Tuple) break;
    is_part = is_part || steps_in;
  }
  const syntax::Node& user = ast[ast.parent(whole)];
  const bool is_set = (user.kind == NodeKind::Assign && ast.child(ast.parent(whole)) == whole) ||
                      user.kind == NodeKind::Delete;
  const bool is_yul_set =
      ast.kind(use) == NodeKind::YulName &&
      (ast.kind(ast.owner(use)) == NodeKind::YulAssign || ast.symbol(use) != ast.symbol(variable));
  if (is_part || !is_set || (user.kind == NodeKind::Assign && user.op != TokenKind::Equal))
    add(variable, Way::Read);
  if (is_set || is_yul_set || user.op == TokenKind::PlusPlus || user.op == TokenKind::MinusMinus) {
    const NodeId function = function_around(ast, use);
    const bool constructs =
        !is_yul_set && function && ast[function].keyword == Keyword::Constructor;
    add(variable, is_part ? Way::Changed : (constructs ? Way::Constructed : Way::Assigned));
  } else if (program.type(whole).is_reference() || program.type(whole).is(TypeKind::Function) ||
             ast.kind(use) == NodeKind::YulName) {
    // A built-in function or an event takes a copy, and anything else may take a pointer.
    const sema::Type& callee = program.type(ast.child(ast.parent(whole)));
    const bool is_argument = user.kind == NodeKind::Call && ast.child(ast.parent(whole)) != whole;
    const bool is_copied = is_argument && callee.is(TypeKind::Function) &&
                           callee.calling != sema::Calling::Internal &&
                           callee.calling != sema::Calling::Library;
    if (!is_copied) add(variable, Way::Changed);
  }
}

}  // namespace solassay::analysis
