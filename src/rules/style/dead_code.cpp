#include "rules/file.h"

namespace solassay::rules::dead_code {
namespace {

bool never_ends(const File& file, NodeId id) {
  const Ast& ast = file.ast;
  const NodeKind kind = ast.kind(id);
  if (kind == NodeKind::Block)
    return !ast.children(id).empty() && never_ends(file, ast.children(id).back());
  if (kind == NodeKind::If)
    return never_ends(file, ast.child(id, 1)) && never_ends(file, ast.child(id, 2));
  const Builtin callee =
      kind == NodeKind::ExpressionStatement && ast.kind(ast.child(id)) == NodeKind::Call
          ? file.program[ast.child(ast.child(id))].builtin
          : Builtin::None;
  return (kind >= NodeKind::Continue && kind <= NodeKind::Throw) || kind == NodeKind::Revert ||
         callee == Builtin::Revert || callee == Builtin::Selfdestruct;
}

// What the statement sets as a whole, if it is a plain assignment.
NodeId assigned_by(const Ast& ast, NodeId statement) {
  const NodeId id =
      ast.kind(statement) == NodeKind::ExpressionStatement ? ast.child(statement) : NodeId{};
  return ast.kind(id) == NodeKind::Assign && ast[id].op == TokenKind::Equal ? ast.child(id)
                                                                            : NodeId{};
}

// Whether `second` replaces what `first` set, with nothing between that could read it.
bool is_overwritten(const File& file, std::span<const NodeId> rest) {
  const Ast& ast = file.ast;
  const bool declares = ast.kind(rest.front()) == NodeKind::Declaration &&
                        ast.child(rest.front(), 1) &&
                        !file.program[ast.child(rest.front(), 1)].value;
  const NodeId first =
      declares ? ast.child(ast.child(rest.front())) : assigned_by(ast, rest.front());
  if (!first || ast.kind(first) == NodeKind::Tuple) return false;
  NodeId root = first;
  while (ast.kind(root) == NodeKind::Index || ast.kind(root) == NodeKind::Member)
    root = ast.child(root);
  const NodeId variable = declares ? first : file.program.target(root);
  for (const NodeId next : rest.subspan(1, std::min<std::size_t>(rest.size() - 1, 8))) {
    const NodeId second = assigned_by(ast, next);
    if (!second) return false;
    const NodeId value = ast.child(ast.parent(second), 1);
    const bool is_local = root == first && variable && !ast.is_state_variable(variable);
    if ((!is_local && !is_inert(file.program, value)) ||
        Subtree(ast, value).any([&](NodeId id) { return file.program.target(id) == variable; }))
      return false;
    if (declares ? file.program.target(second) == variable : are_alike(file.program, first, second))
      return is_inert(file.program, second);
    if (ast.kind(second) != NodeKind::Identifier || root != first) return false;
  }
  return false;
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId block : file.nodes(NodeKind::Block)) {
    const auto statements = ast.children(block);
    for (std::size_t i = 0; i + 1 < statements.size(); ++i) {
      if (is_overwritten(file, statements.subspan(i)))
        out.at(statements[i], "this value is replaced before it is read");
      if (!never_ends(file, statements[i])) continue;
      out.at(statements[i + 1], "this is never reached");
      break;
    }
  }
  for (const NodeId statement : file.nodes(NodeKind::ExpressionStatement)) {
    const NodeId id = ast.unwrapped(ast.child(statement));
    const sema::Type& callee = file.program.type(ast.child(id));
    const bool only_computes = ast.kind(id) == NodeKind::Call && callee.is_bound &&
                               callee.mutability == Mutability::Pure &&
                               file.program.type(id).is(TypeKind::Integer);
    // A bare name is the way to quiet the warning about an unused parameter.
    if (ast.kind(id) != NodeKind::Identifier && (only_computes || is_inert(file.program, id)))
      out.at(id, fmt::format("{} has no effect", out.code(id)));
    if (ast.kind(id) == NodeKind::Assign && ast[id].op == TokenKind::Equal &&
        are_alike(file.program, ast.child(id), ast.child(id, 1)))
      out.at(id, fmt::format("{} has no effect", out.code(id)));
  }
  for (const NodeId id : file.nodes(NodeKind::If)) {
    const NodeId condition = ast.child(id);
    if (const auto value = file.program[condition].value;
        value && (value == sema::Types::kZero || ast.child(id, 2)))
      out.at(condition, "this condition is constant, so one branch never runs");
  }
}

}  // namespace

extern const Rule kRule{
    .id = "dead-code",
    .defect = "8J",
    .severity = Severity::Low,
    .title = "Code is never reached or has no effect",
    .why =
        "It costs gas to deploy, misleads readers, and is often a sign that something else was "
        "meant.",
    .fix = "Remove it, or make it do what was meant.",
    .bad = R"sol(
function twice(uint n) external pure returns (uint) { return 2 * n; n += 1; })sol",
    .good = R"sol(
function twice(uint n) external pure returns (uint) { return 2 * n; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::dead_code
