#include "bench/generate/mutation.h"

#include <algorithm>

#include "base/text.h"

namespace solassay::bench::generate {
namespace {

bool only_reverts(const sema::Program& program, NodeId statement) {
  const syntax::Ast& ast = program.ast();
  if (ast.kind(statement) == NodeKind::Block && ast.children(statement).size() == 1)
    statement = ast.child(statement);
  if (ast.kind(statement) == NodeKind::Revert || ast.kind(statement) == NodeKind::Throw)
    return true;
  const NodeId call = ast.child(statement);
  return ast.kind(statement) == NodeKind::ExpressionStatement && ast.kind(call) == NodeKind::Call &&
         program[ast.child(call)].builtin == Builtin::Revert;
}

}  // namespace

Subject::Subject(const sema::Program& of, const Behaviour& known, NodeId declaration,
                 std::vector<Mutation>& out)
    : program(of),
      ast(of.ast()),
      behaviour(known),
      function(declaration),
      body(ast.callable(declaration).body),
      out_(out) {}

void Subject::add(Mutation mutation) const {
  mutation.function = function;
  mutation.description = "`" + ast.qualified_name(function) + "` " + mutation.description + ".";
  out_.push_back(std::move(mutation));
}

void Subject::add_drop(NodeId node, std::string_view kind, std::string_view defects,
                       std::string description) const {
  const NodeId block = ast.parent(node);
  if (ast.kind(node) == NodeKind::Invocation ||
      (ast.kind(block) == NodeKind::Block && ast.children(block).size() > 1))
    add({kind, defects, std::move(description), {removal(ast, node)}, {node}});
}

std::vector<NodeId> Subject::all(NodeKind kind, NodeId top) const {
  if (!top) top = body;
  std::vector<NodeId> found;
  for (NodeId id = ast.first_descendant(top); id <= top; ++id.index) {
    if (ast.kind(id) == kind) found.push_back(id);
  }
  return found;
}

std::vector<Check> Subject::checks() const {
  std::vector<Check> found;
  for (const NodeId statement : all(NodeKind::ExpressionStatement)) {
    const NodeId call = ast.child(statement);
    if (ast.kind(call) == NodeKind::Call && program[ast.child(call)].builtin == Builtin::Require)
      found.push_back({statement, ast.unwrapped(ast.child(call, 1))});
  }
  for (const NodeId statement : all(NodeKind::If)) {
    const auto [condition, then, otherwise] = ast.parts<3>(statement);
    if (!otherwise && only_reverts(program, then))
      found.push_back({statement, ast.unwrapped(condition), false});
  }
  return found;
}

NodeId Subject::around(NodeId id, NodeKind kind) const {
  for (NodeId at = ast.parent(id); at && at != function; at = ast.parent(at)) {
    if (ast.kind(at) == kind) return at;
  }
  return {};
}

bool Subject::is_in_check(NodeId id) const {
  for (NodeId call = around(id, NodeKind::Call); call; call = around(call, NodeKind::Call)) {
    const Builtin builtin = program[ast.child(call)].builtin;
    if (builtin == Builtin::Require || builtin == Builtin::Assert || builtin == Builtin::Revert)
      return true;
  }
  const NodeId branch = around(id, NodeKind::If);
  return around(id, NodeKind::Revert) || (branch && only_reverts(program, ast.child(branch, 1)));
}

bool Subject::changes_state(NodeId part) const {
  return std::ranges::any_of(std::array{Act::Write, Act::Call, Act::Delegation, Act::Destruction},
                             [&](Act act) { return does(part, act); });
}

bool Subject::is_pure(NodeId expression) const { return generate::is_pure(program, expression); }

bool Subject::is_parameter(NodeId declaration) const {
  return std::ranges::count(ast.callable(function).parameters, declaration) > 0;
}

bool Subject::has_parameter(NodeId expression) const {
  return std::ranges::any_of(all(NodeKind::Identifier, expression),
                             [&](NodeId id) { return is_parameter(program.target(id)); });
}

bool Subject::has(NodeId expression, Builtin builtin) const {
  for (NodeId id = ast.first_descendant(expression); id <= expression; ++id.index) {
    if (program[id].builtin == builtin) return true;
  }
  return false;
}

bool Subject::is_zero(NodeId expression) const {
  expression = ast.unwrapped(expression);
  if (ast.kind(expression) == NodeKind::Call &&
      program.type(ast.child(expression)).is(TypeKind::TypeName))
    return ast.child(expression, 1) && is_zero(ast.child(expression, 1));
  return program[expression].value == sema::Types::kZero;
}

bool Subject::is_unchecked(NodeId id) const {
  for (NodeId block = around(id, NodeKind::Block); block; block = around(block, NodeKind::Block)) {
    if (ast[block].has(syntax::Flag::Unchecked)) return true;
  }
  return !ast.version(id).since(8);
}

NodeId Subject::callee(NodeId call) const {
  const NodeId first = ast.unwrapped(ast.child(call));
  return ast.kind(first) == NodeKind::CallOptions ? ast.child(first) : first;
}

std::string Subject::quote(NodeId id) const {
  return "`" + shorten(join(split(ast.text(id), " \t\n"), " "), 200) + "`";
}

Edit Subject::with_operator(NodeId id, TokenKind op) const {
  const Span between{ast[ast.child(id)].span.end, ast[ast.child(id, 1)].span.begin};
  return {between,
          replace_all(ast.text(between), syntax::spelling(ast[id].op), syntax::spelling(op))};
}

std::string Subject::indent_of(NodeId id) const {
  const std::string_view line = ast.line_text(ast.file_of(id), ast.line(ast[id].span.begin));
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

bool is_pure(const sema::Program& program, NodeId expression) {
  const syntax::Ast& ast = program.ast();
  for (NodeId id = ast.first_descendant(expression); id <= expression; ++id.index) {
    const syntax::Node& node = ast[id];
    if (node.kind == NodeKind::Assign || node.kind == NodeKind::Delete ||
        node.op == TokenKind::PlusPlus || node.op == TokenKind::MinusMinus)
      return false;
    if (node.kind != NodeKind::Call || program.type(ast.child(id)).is(TypeKind::TypeName)) continue;
    const sema::Type& callee = program.types()[program[id].detail];
    const bool may_write = callee.mutability == syntax::Mutability::NonPayable ||
                           callee.mutability == syntax::Mutability::Payable;
    if (may_write && callee.calling != sema::Calling::Error) return false;
  }
  return true;
}

Span extent_of(const syntax::Ast& ast, NodeId id) {
  Span span = ast[id].span;
  const std::string_view rest = ast.text({span.end, ast.files()[ast.file_of(id)].span.end});
  const std::size_t next = rest.find_first_not_of(" \t\n");
  if (next != std::string_view::npos && rest[next] == ';')
    span.end += static_cast<std::uint32_t>(next) + 1;
  return span;
}

Edit removal(const syntax::Ast& ast, NodeId id) {
  Span span = extent_of(ast, id);
  while (span.begin > 0 && is_space(ast.text({span.begin - 1, span.begin}).front())) --span.begin;
  return {span, ""};
}

}  // namespace solassay::bench::generate
