#pragma once

#include <cstdint>

#include "analysis/symbolic/guards.h"
#include "analysis/symbolic/segments.h"

namespace solassay::analysis {

enum class EffectKind : std::uint8_t { Read, Write, Call, Emit, Selfdestruct, Arithmetic, Unknown };
inline constexpr Names<EffectKind, 7> kEffectKinds{
    "effect", {"read", "write", "call", "emit", "selfdestruct", "arithmetic", "unknown"}};

template <class I, class T>
using FrameTable = Table<I, T, std::span<T>>;

// One run of a function within a trace. Its tables are in the arenas of the trace's `Context`.
struct Frame {
  NodeId function;
  const ir::Inst* call = nullptr;  // Where its caller calls it.
  FrameId caller;
  const ir::Function* code = nullptr;
  bool in_loop = false;                         // Whether the call is.
  FrameTable<ir::InstId, TermId> values;        // None for an instruction that does not run.
  FrameTable<ir::InstId, GuardId> guards;       // Before each instruction.
  FrameTable<ir::BlockId, SegmentId> segments;  // Where each block starts; none if it does not run.
};

struct Effect {
  EffectKind kind = EffectKind::Unknown;
  const ir::Inst* inst = nullptr;
  FrameId frame;
  SegmentId segment;
  GuardId guards;
  // The place that is read or written, the address that is called or paid, or the left operand.
  TermId subject;
  TermId value;  // What is written, the ether that is sent, or the right operand.
  TermId gas;
  TermId arguments;
  TermId result;  // Of a read, a call or arithmetic.
  bool in_loop = false;
  bool can_reenter = false;  // Whether a call's target can call back and change state.
};

// All that one entry point does, through its modifiers and internal calls, in order.
struct Trace {
  NodeId function;  // For the code that creates a contract, the contract.
  TermList parameters;
  Table<EffectId, Effect> effects;
  Table<FrameId, Frame> frames;
  Guards guards;
  Segments segments;
  Table<SegmentId, bool> can_last;  // Whether success can follow, so that its effects stay.
  bool can_succeed = false;
  TermId result;
  GuardId success;  // What holds whenever it ends without reverting.
  // False if some of its code is missing, or could be followed only without arguments and order.
  bool is_exact = true;
};

// Whether a write puts back what it read from that very place.
inline bool keeps_value(const Terms& terms, const Effect& write) {
  return terms[write.value].is(TermKind::Load) && terms[write.value].a == write.subject;
}

// Whether every path to an effect first passes one of the earlier effects.
bool always_follows(const Trace& trace, const Effect& effect,
                    std::span<const Effect* const> earlier);

// For each effect, whether it can happen after `first` in one transaction.
Table<EffectId, bool> effects_after(const Trace& trace, EffectId first);

// Whether the write sets a flag that the call found set, and so grants nothing new.
bool raises_again(const Terms& terms, const Trace& trace, const Effect& write);

}  // namespace solassay::analysis
