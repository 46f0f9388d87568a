#pragma once

#include <array>
#include <span>
#include <vector>

#include "analysis/protocol/protocol.h"
#include "analysis/storage/usage.h"
#include "rules/findings.h"
#include "solidity/ir/module.h"
#include "solidity/sema/deployment.h"

namespace solassay::rules {

// One source file, for the rules that need only its syntax or the IR of single functions.
class File {
 public:
  File(const Protocol& within, const Usage& uses, syntax::FileId id);

  [[nodiscard]] std::span<const NodeId> nodes(NodeKind kind) const {
    const auto at = static_cast<std::size_t>(kind);
    return std::span(nodes_).first(starts_.at(at + 1)).subspan(starts_.at(at));
  }

  const Protocol& protocol;
  const ir::Module& module;
  const Program& program;
  const Ast& ast;
  const Usage& usage;
  const syntax::SourceFile& source;

 private:
  std::vector<NodeId> nodes_;  // By kind, and then in order.
  std::array<std::uint32_t, static_cast<std::size_t>(NodeKind::YulName) + 2> starts_{};
};

// Whether two expressions are written alike, and name the same things.
bool are_alike(const Program& program, NodeId a, NodeId b);

// Whether the expression has no call, assignment or other effect.
bool is_inert(const Program& program, NodeId expression);

// The node and its descendants, children first.
class Subtree {
 public:
  Subtree(const Ast& ast, NodeId root) : first_(ast.first_descendant(root)), last_(root) {}
  using Cursor = Table<NodeId, char>::Ids::Cursor;
  [[nodiscard]] Cursor begin() const { return {first_}; }
  [[nodiscard]] Cursor end() const { return {{last_.index + 1}}; }

  template <class Test>
  [[nodiscard]] bool any(Test test) const {
    for (NodeId id = first_; id <= last_; ++id.index) {
      if (test(id)) return true;
    }
    return false;
  }

 private:
  NodeId first_;
  NodeId last_;
};

}  // namespace solassay::rules
