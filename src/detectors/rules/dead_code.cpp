#include "detectors/file.h"

namespace solassay::detectors {
namespace {

bool never_ends(const File& file, NodeId id) {
  const Ast& ast = file.ast;
  const N kind = ast.kind(id);
  if (kind == N::Block)
    return !ast.children(id).empty() && never_ends(file, ast.children(id).back());
  if (kind == N::If)
    return never_ends(file, ast.child(id, 1)) && never_ends(file, ast.child(id, 2));
  const Builtin callee = kind == N::ExpressionStatement && ast.kind(ast.child(id)) == N::Call
                             ? file.program[ast.child(ast.child(id))].builtin
                             : Builtin::None;
  return (kind >= N::Continue && kind <= N::Throw) || kind == N::Revert ||
         callee == Builtin::Revert || callee == Builtin::Selfdestruct;
}

// What the statement sets as a whole, if it is a plain assignment.
NodeId assigned_by(const Ast& ast, NodeId statement) {
  const NodeId id = ast.kind(statement) == N::ExpressionStatement ? ast.child(statement) : NodeId{};
  return ast.kind(id) == N::Assign && ast[id].op == T::Equal ? ast.child(id) : NodeId{};
}

// Whether `second` replaces what `first` set, with nothing between that could read it.
bool is_overwritten(const File& file, std::span<const NodeId> rest) {
  const Ast& ast = file.ast;
  const bool declares = ast.kind(rest.front()) == N::Declaration && ast.child(rest.front(), 1) &&
                        !file.program[ast.child(rest.front(), 1)].value;
  const NodeId first =
      declares ? ast.child(ast.child(rest.front())) : assigned_by(ast, rest.front());
  if (!first || ast.kind(first) == N::Tuple) return false;
  NodeId root = first;
  while (ast.kind(root) == N::Index || ast.kind(root) == N::Member) root = ast.child(root);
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
    if (ast.kind(second) != N::Identifier || root != first) return false;
  }
  return false;
}

void check(const File& file, Alerts& out) {
  const Ast& ast = file.ast;
  for (const NodeId block : file.nodes(N::Block)) {
    const auto statements = ast.children(block);
    for (std::size_t i = 0; i + 1 < statements.size(); ++i) {
      if (is_overwritten(file, statements.subspan(i)))
        out.at(statements[i], "this value is replaced before it is read");
      if (!never_ends(file, statements[i])) continue;
      out.at(statements[i + 1], "this is never reached");
      break;
    }
  }
  for (const NodeId statement : file.nodes(N::ExpressionStatement)) {
    const NodeId id = ast.unwrapped(ast.child(statement));
    const sema::Type& callee = file.program.type(ast.child(id));
    const bool only_computes = ast.kind(id) == N::Call && callee.is_bound &&
                               callee.mutability == Mutability::Pure &&
                               file.program.type(id).is(TypeKind::Integer);
    // A bare name is the way to quiet the warning about an unused parameter.
    if (ast.kind(id) != N::Identifier && (only_computes || is_inert(file.program, id)))
      out.at(id, fmt::format("{} has no effect", out.code(id)));
    if (ast.kind(id) == N::Assign && ast[id].op == T::Equal &&
        are_alike(file.program, ast.child(id), ast.child(id, 1)))
      out.at(id, fmt::format("{} has no effect", out.code(id)));
  }
  for (const NodeId id : file.nodes(N::If)) {
    const NodeId condition = ast.child(id);
    if (const auto value = file.program[condition].value;
        value && (value == sema::Types::kZero || ast.child(id, 2)))
      out.at(condition, "this condition is constant, so one branch never runs");
  }
}

}  // namespace

extern const Rule kDeadCode{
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

}  // namespace solassay::detectors
