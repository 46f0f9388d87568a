#pragma once

#include <cstdint>
#include <vector>

#include "solidity/ir/function.h"

namespace solassay::ir {

// Fills in each block's predecessors, dominator and loops from the successors.
void link_blocks(Table<BlockId, Block>& blocks);

// The blocks in an order in which each is followed by those that it dominates.
class DominatorTree {
 public:
  explicit DominatorTree(const Table<BlockId, Block>& blocks);

  [[nodiscard]] const std::vector<BlockId>& order() const { return order_; }
  // True also of a block and itself.
  [[nodiscard]] bool dominates(BlockId a, BlockId b) const {
    return positions_[a] <= positions_[b] && positions_[b] < positions_[a] + sizes_[a];
  }

 private:
  std::vector<BlockId> order_;
  Table<BlockId, std::uint32_t> positions_;
  Table<BlockId, std::uint32_t> sizes_;
};

}  // namespace solassay::ir
