#pragma once

#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// One run of a loop in an entry point.
struct Loop {
  const Entry* entry = nullptr;
  FrameId frame;
  ir::BlockId header;
  NodeId node;     // Its condition, or else the statement.
  TermList exits;  // The conditions of the branches that leave it without reverting.

  [[nodiscard]] bool holds(FrameId inner, const ir::Inst& inst) const;
  [[nodiscard]] bool holds(const Effect& effect) const {
    return effect.in_loop && holds(effect.frame, *effect.inst);
  }
};

struct Loops {
  explicit Loops(Contract& contract);
  std::vector<Loop> all;
};

}  // namespace solassay::analysis
