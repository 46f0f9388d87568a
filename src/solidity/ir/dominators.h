#pragma once

#include <cstdint>
#include <span>

#include "solidity/ir/function.h"

namespace solassay::ir {

// Fills in each block's predecessors, dominator and loops from the successors.
void link_blocks(Table<BlockId, Block>& blocks);

// The blocks in an order in which each is followed by those that it dominates.
class DominatorTree {
 public:
  explicit DominatorTree(const Table<BlockId, Block>& blocks);

  [[nodiscard]] std::span<const BlockId> order() const { return order_; }
  // True also of a block and itself.
  [[nodiscard]] bool dominates(BlockId a, BlockId b) const {
    return positions_[a] <= positions_[b] && positions_[b] < positions_[a] + sizes_[a];
  }

 private:
  using Counts = SmallTable<BlockId, std::uint32_t, 16>;

  SmallVector<BlockId, 16> order_;
  Counts positions_;
  Counts sizes_;
};

}  // namespace solassay::ir
