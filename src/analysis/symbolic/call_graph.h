#pragma once

#include <vector>

#include "solidity/ir/module.h"

namespace solassay::analysis {

// The internal functions that a program uses as values, and so may call through a variable.
class FunctionValues {
 public:
  explicit FunctionValues(const ir::Program& program);

  // Those that a variable of that type may hold in `contract`.
  [[nodiscard]] std::vector<NodeId> of_type(ir::TypeId type, NodeId contract) const;

 private:
  const ir::Program& program_;
  std::vector<NodeId> functions_;
};

struct CallEdge {
  NodeId caller;
  const ir::Inst* inst = nullptr;
  NodeId callee;  // None for a low-level call, or one of something unknown.
};

// The calls that the roots make when they run in `contract`, and those of the functions that they
// reach by internal calls. A modifier's calls count as its function's.
std::vector<CallEdge> call_graph(const ir::Module& module, const FunctionValues& values,
                                 NodeId contract, std::vector<NodeId> roots);

}  // namespace solassay::analysis
