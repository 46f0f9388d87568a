#include "solidity/ir/dominators.h"

namespace solassay::ir {
namespace {

// A block's dominators all come before it, so the later of two is never above the other.
BlockId common_dominator(const Table<BlockId, Block>& blocks, BlockId a, BlockId b) {
  while (a != b) {
    BlockId& later = a < b ? b : a;
    later = blocks[later].dominator;
  }
  return a;
}

}  // namespace

void link_blocks(Table<BlockId, Block>& blocks) {
  for (const BlockId id : blocks.ids()) {
    for (const BlockId next : blocks[id].successors) {
      if (!next) continue;
      blocks[next].predecessors.push_back(id);
      if (next <= id) blocks[next].loop_end = id;
    }
  }
  BlockId loop;
  for (const BlockId id : blocks.ids()) {
    Block& block = blocks[id];
    // From the last, so that many early exits cost one step each.
    for (std::size_t i = block.predecessors.size(); i-- > 0;) {
      const BlockId from = block.predecessors[i];
      if (from < id)
        block.dominator = block.dominator ? common_dominator(blocks, block.dominator, from) : from;
    }
    while (loop && blocks[loop].loop_end < id) loop = blocks[loop].outer_loop;
    if (block.loop_end) {
      block.outer_loop = loop;
      loop = id;
    }
    block.loop = loop;
  }
}

DominatorTree::DominatorTree(const Table<BlockId, Block>& blocks)
    : order_(blocks.size()), positions_(blocks.size()), sizes_(blocks.size(), 1) {
  for (std::size_t i = blocks.size(); i-- > 1;)
    sizes_[blocks[BlockId::at(i)].dominator] += sizes_[BlockId::at(i)];
  Counts next_free(blocks.size());
  for (const BlockId id : blocks.ids()) {
    if (const BlockId above = blocks[id].dominator) {
      positions_[id] = next_free[above];
      next_free[above] += sizes_[id];
    }
    next_free[id] = positions_[id] + 1;
    order_[positions_[id]] = id;
  }
}

}  // namespace solassay::ir
