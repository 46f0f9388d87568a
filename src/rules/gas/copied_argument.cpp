#include "rules/file.h"

namespace solassay::rules::copied_argument {
namespace {

// Whether the function assigns to it or a part of it, or hands it to code that wants memory.
bool needs_memory(const File& file, NodeId function, NodeId parameter) {
  const Ast& ast = file.ast;
  return Subtree(ast, function).any([&](NodeId id) {
    if (file.program.target(id) != parameter) return false;
    while ((ast.kind(ast.parent(id)) == NodeKind::Index ||
            ast.kind(ast.parent(id)) == NodeKind::Member) &&
           ast.child(ast.parent(id)) == id)
      id = ast.parent(id);
    const NodeId user = ast.parent(id);
    const bool is_set = (ast.kind(user) == NodeKind::Assign && ast.child(user) == id) ||
                        ast.kind(user) == NodeKind::Delete || ast[user].op == TokenKind::PlusPlus ||
                        ast[user].op == TokenKind::MinusMinus;
    return is_set || ast.kind(id) == NodeKind::YulName || ast.kind(user) == NodeKind::Tuple;
  });
}

void check(const File& file, Findings& out) {
  const Ast& ast = file.ast;
  for (const NodeId id : file.nodes(NodeKind::Function)) {
    if (!ast.callable(id).body || !sema::is_externally_visible(ast, id) ||
        file.usage.has(id, Usage::Way::Internally) || ast[id].has(syntax::Flag::Virtual))
      continue;
    for (const NodeId parameter : ast.callable(id).parameters) {
      if (file.program.type(parameter).location == sema::DataLocation::Memory &&
          ast.symbol(parameter) && !needs_memory(file, id, parameter)) {
        out.at(parameter,
               fmt::format("{} is copied to memory, and only read", out.code(parameter)));
      }
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "copied-argument",
    .defect = "5E",
    .severity = Severity::Gas,
    .title = "An argument is copied to memory for nothing",
    .why = "The function only reads it, and could do so from calldata without paying to copy it.",
    .fix = "Declare the parameter `calldata`.",
    .bad = R"sol(
function first(uint[] memory all) external pure returns (uint) { return all[0]; })sol",
    .good = R"sol(
function first(uint[] calldata all) external pure returns (uint) { return all[0]; })sol",
    .on_file = check,
};

}  // namespace solassay::rules::copied_argument
