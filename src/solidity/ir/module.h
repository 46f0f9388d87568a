#pragma once

#include <memory>
#include <vector>

#include "solidity/ir/function.h"

namespace solassay::ir {

// The IR of a program, built on demand and shared between threads. Calls stay symbolic, so the
// contracts that inherit a function share its IR unless they override one of its modifiers.
class Module {
 public:
  explicit Module(const Program& program);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  [[nodiscard]] const Program& program() const { return program_; }

  // A function or Yul function as it runs in `contract`, or for a contract, the code that creates
  // it. Null if it has no body, or is past a limit.
  [[nodiscard]] const Function* function(NodeId declaration, NodeId contract) const;

  // What a `Call` or a `Named` function stands for when it runs in `contract`.
  [[nodiscard]] NodeId callee(const Inst& inst, NodeId contract) const;

  // One for each function that was asked for and was past a limit, in the order of the sources.
  [[nodiscard]] std::vector<syntax::Diagnostic> diagnostics() const;

 private:
  struct Cache;

  const Program& program_;
  std::unique_ptr<Cache> cache_;
};

// Every declaration of the file that has code of its own, in the order of the source: functions,
// Yul functions, and each contract that no other inherits from, for the code that creates it.
std::vector<NodeId> bodies_in(const Program& program, syntax::FileId file);

}  // namespace solassay::ir
