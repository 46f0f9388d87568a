#include "rules/file.h"

#include <algorithm>
#include <numeric>

namespace solassay::rules {

File::File(const Protocol& within, const Usage& uses, syntax::FileId id)
    : protocol(within),
      module(within.module),
      program(module.program()),
      ast(program.ast()),
      usage(uses),
      source(ast.files()[id]) {
  const auto kind_of = [&](NodeId node) { return static_cast<std::size_t>(ast.kind(node)); };
  for (NodeId node = source.first; node < source.root; ++node.index)
    ++starts_.at(kind_of(node) + 1);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  nodes_.resize(starts_.back());
  auto next = starts_;
  for (NodeId node = source.first; node < source.root; ++node.index)
    nodes_[next.at(kind_of(node))++] = node;
}

bool are_alike(const Program& program, NodeId a, NodeId b) {
  const Ast& ast = program.ast();
  a = ast.unwrapped(a);
  b = ast.unwrapped(b);
  if (!a || !b) return a == b;
  if (ast.kind(a) != ast.kind(b) || ast[a].op != ast[b].op ||
      program.target(a) != program.target(b))
    return false;
  if (ast.children(a).empty()) return ast.text(a) == ast.text(b);
  return ast.symbol(a) == ast.symbol(b) &&
         std::ranges::equal(ast.children(a), ast.children(b),
                            [&](NodeId x, NodeId y) { return are_alike(program, x, y); });
}

bool is_inert(const Program& program, NodeId expression) {
  const Ast& ast = program.ast();
  return !Subtree(ast, expression).any([&](NodeId id) {
    const syntax::Node& node = ast[id];
    if (node.kind != NodeKind::Call)
      return node.kind == NodeKind::Assign || node.kind == NodeKind::Delete ||
             node.op == TokenKind::PlusPlus || node.op == TokenKind::MinusMinus;
    const sema::Type& callee = program.type(ast.child(id));
    const bool computes =
        callee.builtin >= Builtin::Keccak256 && callee.builtin <= Builtin::Erc7201;
    return !callee.is(TypeKind::TypeName) && !computes &&
           (callee.builtin < Builtin::Encode || callee.builtin > Builtin::EncodeCall);
  });
}

}  // namespace solassay::rules
