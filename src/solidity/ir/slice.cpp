#include "solidity/ir/slice.h"

#include <map>
#include <utility>

namespace solassay::ir {
namespace {

// A state variable, or else the value that a place starts from. All numbered slots are one.
using Origin = std::pair<NodeId, InstId>;

Origin origin_of(const Function& function, InstId place) {
  while (place && function.insts[place].is_place()) {
    if (function.insts[place].op == Op::State) return {function.insts[place].declaration, {}};
    if (function.insts[place].op == Op::AtSlot) return {};
    place = function.operand(place);
  }
  return {{}, place};
}

}  // namespace

Table<InstId, bool> backward_slice(const Function& function, std::vector<InstId> seeds) {
  std::map<Origin, std::vector<InstId>> stores;
  for (const InstId id : function.insts.ids()) {
    const Op op = function.insts[id].op;
    if (op >= Op::Store && op <= Op::Pop)
      stores[origin_of(function, function.operand(id))].push_back(id);
  }
  Table<InstId, bool> kept(function.insts.size());
  while (!seeds.empty()) {
    const InstId id = seeds.back();
    seeds.pop_back();
    if (!id || kept[id]) continue;
    kept[id] = true;
    const Inst& inst = function.insts[id];
    const Block& block = function.blocks[inst.block];
    seeds.insert(seeds.end(), function.operands(id).begin(), function.operands(id).end());
    if (block.dominator && block.dominator != inst.block)
      seeds.push_back(function.blocks[block.dominator].last);
    if (inst.op == Op::Phi) {
      for (const BlockId before : block.predecessors) seeds.push_back(function.blocks[before].last);
    }
    const auto found =
        inst.op == Op::Load ? stores.find(origin_of(function, function.operand(id))) : stores.end();
    if (found == stores.end()) continue;
    // Blocks are in order, so a later store matters only in a loop.
    std::erase_if(found->second, [&](InstId store) {
      if (store > id && !block.loop) return false;
      seeds.push_back(store);
      return true;
    });
  }
  return kept;
}

}  // namespace solassay::ir
