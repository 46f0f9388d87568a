#pragma once

#include <functional>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "analysis/symbolic/call_graph.h"
#include "analysis/symbolic/places.h"
#include "analysis/symbolic/scratch.h"
#include "analysis/symbolic/trace.h"

namespace solassay::analysis {

// A dependence that terms cannot show, since it runs to an older one: round a loop, or into memory.
struct Flow {
  TermId from;
  TermId to;
};

// What the traces of one contract share.
struct Context {
  const ir::Module& module;
  const FunctionValues& function_values;
  NodeId contract;
  Terms terms;
  std::vector<Flow> flows;
  sema::Steps steps;
  Arena<TermId> values;
  Arena<GuardId> guards;
  Arena<SegmentId> segments;
  FlatMap<NodeId, NodeId> overrides;  // What stands for each virtual function in this contract.
  FlatMap<NodeId, const ir::Function*> functions;

  // Whether a call of another contract fails unless that argument is an account with a role.
  std::function<bool(NodeId call, std::size_t position)> needs_role;

  NodeId callee(const ir::Inst& inst);
  const ir::Function* function(NodeId declaration);
};

// Runs an entry point on terms. It visits each block once, and follows each internal call with the
// arguments of that call. A call that recurses or lies too deep is summarised instead: all that it
// can reach is visited once, with unknown arguments and in any order.
class Tracer {
 public:
  explicit Tracer(Context& context);
  Trace run(NodeId function);

 private:
  using Op = ir::Op;

  struct Point {
    GuardId guards;
    SegmentId segment;
  };
  using Exits = std::array<std::optional<Point>, 2>;  // None for an edge never taken.
  struct Activation {
    const ir::Function& code;
    FrameId frame;
    std::span<const TermId> arguments;
    bool in_loop = false;
    FrameTable<ir::InstId, TermId> values;
    FrameTable<ir::InstId, GuardId> guards;
    FrameTable<ir::BlockId, SegmentId> entries;
    FrameTable<ir::BlockId, Exits> exits;
    std::optional<Point> returned;
    TermId result;
  };
  // One side of a branch, and where the other leads.
  struct Fork {
    GuardId taken;
    FrameId frame;
    ir::BlockId other;
  };
  struct Pending {
    NodeId function;
    const ir::Inst* call = nullptr;
    FrameId caller;
    TermList arguments;
  };

  // tracer.cpp
  TermId follow(const ir::Function& code, const Frame& frame, std::span<const TermId> arguments,
                bool in_loop);
  void visit(Activation& run, ir::BlockId block);
  [[nodiscard]] static std::optional<Point> edge(const Activation& run, ir::BlockId from,
                                                 ir::BlockId to);
  TermId phi(Activation& run, ir::InstId id);
  void branch(Activation& run, ir::InstId id);
  void leave(Activation& run, ir::InstId id);
  SegmentId segment_after(SegmentId before);
  void close_loop(Activation& run, ir::BlockId header, GuardId last);
  void succeed();
  void find_what_lasts();
  TermId call(Activation& run, ir::InstId id);
  TermId call_of(Activation& run, const ir::Inst& inst, NodeId callee, const TermList& arguments);
  void summarise(Pending first);
  TermId unknown_call(Activation& run, const ir::Inst& inst, TermId inputs, bool may_guard);

  // trace_values.cpp
  TermId evaluate(Activation& run, ir::InstId id);
  TermId access(Activation& run, ir::InstId id);
  TermId extract(Activation& run, ir::InstId id);
  TermId apply(Activation& run, ir::InstId id);
  TermId convert(Activation& run, ir::InstId id);
  TermId arithmetic(Activation& run, ir::InstId id);
  TermId external(Activation& run, ir::InstId id);
  // The operands from that one on as a list. Those in storage are read.
  TermId operands(Activation& run, ir::InstId id, std::size_t from = 0);
  TermId load(Activation& run, const ir::Inst& inst, TermId place, TypeId type);
  TermId copy_of(Activation& run, const ir::Inst& inst, TermId value, TypeId type);
  TermId through_copy(TermId place);
  [[nodiscard]] TermList fields_of(TermId value) const;
  void store(Activation& run, const ir::Inst& inst, TermId place, TermId value);
  void store_in_memory(TermId place, TermId value);
  bool store_copy(Activation& run, const ir::Inst& inst, TermId place, TermId copy);
  [[nodiscard]] TermId given_field(TermId place) const;
  [[nodiscard]] TermId stored_field(TermId place, bool in_loop) const;
  TermId field_of(TermId value, NodeId field);
  void add_checker(const ir::Inst& inst, TermId result);
  EffectId note(const Activation& run, const ir::Inst& inst, Effect effect);

  // trace_assembly.cpp
  TermId assembly(Activation& run, ir::InstId id);
  TermId at_slot(const ir::Inst& inst, TermId number);
  TermId signer_of(TermId result);
  TermId message_in_memory(TermId address, TermId length);

  Context& context_;
  Terms& terms_;
  const syntax::Ast& ast_;
  const Types& types_;
  Trace trace_;
  std::optional<Point> now_;  // None once the path has ended.
  SmallVector<NodeId, 16> stack_;
  std::size_t followed_ = 0;  // Instructions visited so far.
  // Writes are numbered, so that a load can name the last one that it may see.
  std::uint32_t clock_ = 0;
  std::uint32_t last_havoc_ = 0;  // Of all places at once.
  std::uint32_t last_memory_write_ = 0;
  std::uint32_t last_loop_ = 0;  // The last start of a loop's pass, or of a summarised call.
  // The last write to each field of a struct in memory.
  struct FieldWrite {
    TermId value;
    GuardId guards;
    std::uint32_t time = 0;
  };
  FlatMap<TermId, FieldWrite> field_writes_;
  ByShape<std::uint32_t, greater_of> last_writes_;
  FlatMap<TermId, TermId> stored_in_;  // For a struct in memory, all that its fields got.
  FlatMap<TermId, TermId> pointers_;   // For a field in memory, the last struct that it got.
  Scratch scratch_;
  SmallVector<Fork, 64> forks_;
  SmallVector<SegmentId> endings_;               // Those that end in success.
  std::optional<std::vector<Pending>> pending_;  // Set while a call is summarised.
  bool has_lost_check_ =
      false;  // Whether summarised code can revert for what it finds of the sender.
};

}  // namespace solassay::analysis
