#include <algorithm>

#include "rules/file.h"

namespace solassay::rules::missing_return {
namespace {

// Whether control can go on past the statement. A loop without an end, assembly and a call of a
// function that always reverts are taken to end it.
bool can_pass(const File& file, NodeId id, bool enters_calls = true) {
  const Ast& ast = file.ast;
  const auto passes = [&](NodeId part) { return can_pass(file, part, enters_calls); };
  const NodeKind kind = ast.kind(id);
  if (!id) return true;
  if (kind == NodeKind::Block) return std::ranges::all_of(ast.children(id), passes);
  if (kind == NodeKind::If) return passes(ast.child(id, 1)) || passes(ast.child(id, 2));
  if (kind == NodeKind::Try)
    return std::ranges::any_of(ast.children(id).subspan(1),
                               [&](NodeId clause) { return passes(ast.child(clause, 1)); });
  if (kind != NodeKind::ExpressionStatement)
    return kind == NodeKind::Declaration || kind == NodeKind::Emit;
  const NodeId call = ast.child(id);
  if (ast.kind(call) != NodeKind::Call) return true;
  const Builtin builtin = file.program[ast.child(call)].builtin;
  if (builtin == Builtin::Revert || builtin == Builtin::Selfdestruct) return false;
  if (builtin == Builtin::Require || builtin == Builtin::Assert)
    return ast.text(ast.child(call, 1)) != "false";
  const NodeId callee = file.program.target(ast.child(call));
  if (!enters_calls || ast.kind(callee) != NodeKind::Function || !ast.callable(callee).body ||
      !ast.callable(callee).returns.empty())
    return true;
  const auto body = ast.children(ast.callable(callee).body);
  return body.empty() || ast.kind(body.back()) == NodeKind::Return ||
         ast.kind(body.back()) == NodeKind::For || can_pass(file, body.back(), false);
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId function : file.nodes(NodeKind::Function)) {
    const auto results = ast.callable(function).returns;
    const NodeId body = ast.callable(function).body;
    if (!body || results.size() != 1 || ast.symbol(results.front()) || !can_pass(file, body))
      continue;
    // Code that only looks for something may well give zero where it finds nothing.
    const NodeId last = ast.children(body).empty() ? NodeId{} : ast.children(body).back();
    const bool only_reads = ast[function].mutability == Mutability::View ||
                            ast[function].mutability == Mutability::Pure;
    const bool has_both_branches = ast.kind(last) == NodeKind::If && ast.child(last, 2);
    if (Subtree(ast, body).any([&](NodeId id) { return ast.kind(id) == NodeKind::Return; }))
      out.at(function,
             fmt::format("one path of {} reaches its end, and returns nothing", out.code(function)))
          .lower_to(Severity::Low, only_reads || !has_both_branches);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "missing-return",
    .defect = "8B",
    .severity = Severity::Medium,
    .title = "One path of a function returns nothing",
    .why =
        "The function returns a value on some paths, and reaches its end on another. That path "
        "gives `false` or zero, as if it had failed.",
    .fix = "Return a value on every path.",
    .bad = R"sol(
function send(address payable to, bool direct) internal returns (bool) {
    if (direct) {
        to.transfer(1);
    } else {
        return to.send(1);
    }
})sol",
    .good = R"sol(
function send(address payable to, bool direct) internal returns (bool) {
    if (direct) {
        to.transfer(1);
        return true;
    } else {
        return to.send(1);
    }
})sol",
    .on_file = check,
};

}  // namespace solassay::rules::missing_return
