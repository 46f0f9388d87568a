#include "analysis/protocol/loops.h"

namespace solassay::analysis {
namespace {

Loop loop_at(const Entry& entry, FrameId id, ir::BlockId header) {
  const Frame& frame = entry.trace->frames[id];
  const ir::Function& code = *frame.code;
  const ir::BlockId end = code.blocks[header].loop_end;
  Loop loop{&entry, id, header};
  for (ir::BlockId block = header; block <= end; ++block.index) {
    const ir::InstId last = code.blocks[block].last;
    // `break` and `return` leave from a block of their own, which still lies in the loop.
    const auto leaves = [&](ir::BlockId to) {
      if (to <= end && code.insts[code.blocks[to].last].op == Op::Jump)
        to = code.blocks[to].successors[0];
      return to > end && frame.segments[to] && entry.trace->can_last[frame.segments[to]];
    };
    if (code.insts[last].op != Op::Branch || !frame.values[last] ||
        !any(code.blocks[block].successors, leaves))
      continue;
    loop.exits.push_back(frame.values[code.operand(last)]);
    if (!loop.node) loop.node = code.insts[last].node;
  }
  if (!loop.node) loop.node = code.insts[code.blocks[end].last].node;
  return loop;
}

}  // namespace

bool Loop::holds(FrameId inner, const ir::Inst& inst) const {
  const auto& frames = entry->trace->frames;
  const ir::Inst* at = &inst;
  for (; inner > frame; inner = frames[inner].caller) at = frames[inner].call;
  return inner == frame && at->block >= header &&
         at->block <= frames[frame].code->blocks[header].loop_end;
}

Loops::Loops(Contract& contract) {
  for (const Entry& entry : contract.entries()) {
    for (const FrameId id : entry.trace->frames.ids()) {
      const Frame& frame = entry.trace->frames[id];
      for (const ir::BlockId block : frame.code->blocks.ids()) {
        if (!frame.code->blocks[block].loop_end || !frame.segments[block]) continue;
        contract.facts().steps().take(entry.trace->effects.size() / 32);
        all.push_back(loop_at(entry, id, block));
      }
    }
  }
}

}  // namespace solassay::analysis
