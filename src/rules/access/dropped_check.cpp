#include <algorithm>

#include "rules/file.h"
#include "solidity/sema/arithmetic.h"

namespace solassay::rules::dropped_check {
namespace {

bool names_caller(const File& file, NodeId root, int depth) {
  return Subtree(file.ast, root).any([&](NodeId id) {
    const NodeId target = file.program.target(id);
    if (file.program[id].builtin == Builtin::Sender || file.program[id].builtin == Builtin::Origin)
      return true;
    return depth > 0 && file.ast.kind(target) == NodeKind::Function &&
           file.ast[target].mutability == Mutability::View && names_caller(file, target, depth - 1);
  });
}

bool can_revert(const File& file, NodeId function) {
  const ir::Function* code = file.module.function(function, file.ast.contract_of(function));
  return code != nullptr && std::ranges::any_of(code->insts, [](const ir::Inst& inst) {
           return inst.op == Op::Revert;
         });
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId statement : file.nodes(NodeKind::ExpressionStatement)) {
    const NodeId id = ast.unwrapped(ast.child(statement));
    if (file.program.type_id(id) != sema::Types::kBool) continue;
    const NodeId callee =
        ast.kind(id) == NodeKind::Call ? file.program.target(ast.child(id)) : NodeId{};
    const bool only_asks = callee &&
                           (ast[callee].mutability == Mutability::View ||
                            ast[callee].mutability == Mutability::Pure) &&
                           !can_revert(file, callee);
    if ((only_asks || is_inert(file.program, id)) && names_caller(file, id, 1) &&
        (only_asks || ast.kind(ast.child(id)) != NodeKind::Index)) {
      out.at(id, fmt::format("{} is worked out and not required", out.code(id)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "dropped-check",
    .defect = "6B",
    .severity = Severity::Medium,
    .title = "The result of a check is dropped",
    .why = "The statement works out whether the caller may go on, and goes on either way.",
    .fix = "Wrap it in `require`.",
    .bad = R"sol(
address admin = msg.sender;
function isAdmin() internal view returns (bool) { return msg.sender == admin; }
function pay() external { isAdmin(); payable(msg.sender).transfer(1); })sol",
    .good = R"sol(
address admin = msg.sender;
function isAdmin() internal view returns (bool) { return msg.sender == admin; }
function pay() external { require(isAdmin()); payable(msg.sender).transfer(1); })sol",
    .on_file = check,
};

}  // namespace solassay::rules::dropped_check
