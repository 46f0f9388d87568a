#include "solidity/analysis/tracer.h"

#include <algorithm>

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostCallDepth = 48;
constexpr std::size_t kMostFollowed = 200'000;
// A larger `pure` function is arithmetic whose detail no check depends on.
constexpr std::size_t kMostPureInstructions = 120;

}  // namespace

Tracer::Tracer(Context& context)
    : context_(context),
      terms_(context.terms),
      ast_(terms_.program().ast()),
      types_(terms_.program().types()),
      last_writes_(terms_) {}

Trace Tracer::run(NodeId function) {
  trace_.function = function;
  const ir::Function* code = context_.module.function(function, context_.contract);
  trace_.is_exact = code != nullptr;
  if (code == nullptr) return std::move(trace_);
  std::vector<TermId> parameters;
  for (const ir::Inst& inst : code->insts) {
    if (inst.op == Op::Parameter)
      parameters.push_back(
          terms_.make({.kind = K::Parameter, .type = inst.type, .declaration = inst.node}));
  }
  now_ = Point{{}, trace_.segments.add({})};
  follow(*code, {.function = function}, std::move(parameters), false);
  if (now_) succeed();
  return std::move(trace_);
}

void Tracer::succeed() {
  const GuardId guards = now_.value().guards;
  trace_.success = trace_.can_succeed ? trace_.guards.join(terms_, trace_.success, guards) : guards;
  trace_.can_succeed = true;
}

SegmentId Tracer::segment_after(SegmentId before) {
  const SegmentId made = trace_.segments.add({});
  trace_.segments[before].push_back(made);
  return made;
}

TermId Tracer::follow(const ir::Function& code, Frame frame, std::vector<TermId> arguments,
                      bool in_loop) {
  context_.steps.take(code.insts.size());
  followed_ += code.insts.size();
  trace_.is_exact = trace_.is_exact && code.is_exact;
  Activation run{code, trace_.frames.add(frame), std::move(arguments), in_loop};
  run.values.resize(code.insts.size());
  run.exits.resize(code.blocks.size());
  run.entries.resize(code.blocks.size());
  stack_.push_back(frame.function);
  for (const ir::BlockId block : code.blocks.ids()) visit(run, block);
  stack_.pop_back();
  for (const ir::InstId id : code.insts.ids()) {
    if (code.insts[id].op != Op::Phi || !code.blocks[code.insts[id].block].loop_end ||
        !run.values[id])
      continue;
    for (const ir::InstId carried : code.operands(id)) {
      if (run.values[carried]) context_.flows.push_back({run.values[carried], run.values[id]});
    }
  }
  now_ = run.returned;
  return run.result;
}

std::optional<Tracer::Point> Tracer::edge(const Activation& run, ir::BlockId from, ir::BlockId to) {
  return run.exits[from].at(run.code.blocks[from].successors[0] == to ? 0 : 1);
}

void Tracer::visit(Activation& run, ir::BlockId block) {
  const ir::Block& code = run.code.blocks[block];
  if (block.index > 0) now_.reset();
  // From the last, so that many early exits are each joined in one step.
  for (std::size_t i = code.predecessors.size(); i-- > 0;) {
    const std::optional<Point> from = edge(run, code.predecessors[i], block);
    if (!from) continue;
    if (now_) {
      trace_.segments[from->segment].push_back(now_->segment);
      now_->guards = trace_.guards.join(terms_, from->guards, now_->guards);
    } else {
      now_ = Point{from->guards, segment_after(from->segment)};
    }
  }
  if (!now_) return;
  run.entries[block] = now_->segment;
  if (code.loop_end) last_upheaval_ = ++clock_;
  for (ir::InstId id = code.first; id < code.last && now_; ++id.index) {
    run.values[id] = run.code.insts[id].op == Op::Phi ? phi(run, id) : evaluate(run, id);
    if (!run.values[id]) run.values[id] = Terms::kFalse;
  }
  if (now_) leave(run, code.last);
}

// A bool that depends on the path becomes a condition on the path, so that a check still counts
// when a helper returns it.
TermId Tracer::phi(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const ir::Block& block = run.code.blocks[inst.block];
  std::vector<std::pair<GuardId, TermId>> incoming;
  for (std::size_t i = 0; i < block.predecessors.size(); ++i) {
    if (const auto from = edge(run, block.predecessors[i], inst.block)) {
      incoming.emplace_back(from->guards, run.values[run.code.operand(id, i)]);
    }
  }
  const bool is_condition = inst.type == Types::kBool && !block.loop_end && incoming.size() <= 16;
  GuardId base = incoming.front().first;
  for (const auto& [guards, value] : incoming)
    base = is_condition ? trace_.guards.shared(base, guards) : base;
  TermId merged = is_condition ? Terms::kFalse : TermId{};
  for (std::size_t i = incoming.size(); i-- > 0;) {
    const auto& [guards, value] = incoming[i];
    merged = is_condition ? terms_.either(terms_.both(trace_.guards.between(terms_, base, guards),
                                                      terms_.truth(value)),
                                          merged)
                          : terms_.choice(merged, value);
  }
  return block.loop_end ? terms_.opaque(inst.variable, inst.type, merged) : merged;
}

void Tracer::leave(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  auto& exits = run.exits[inst.block];
  if (inst.op == Op::Jump) {
    exits[0] = now_;
  } else if (inst.op == Op::Branch) {
    const Point at = now_.value();
    const TermId holds = terms_.truth(run.values[run.code.operand(id)]);
    if (holds != Terms::kFalse)
      exits[0] = Point{trace_.guards.add({holds, at.guards, inst.node}), at.segment};
    if (holds != Terms::kTrue)
      exits[1] = Point{trace_.guards.add({terms_.negate(holds), at.guards, inst.node}), at.segment};
  } else if (inst.op == Op::Return) {
    std::vector<TermId> results;
    for (const ir::InstId result : run.code.operands(id)) results.push_back(run.values[result]);
    run.result = results.size() == 1 ? results.front() : terms_.list(results);
    run.returned = now_;
  } else if (inst.op == Op::Halt) {
    if (inst.builtin == Builtin::Selfdestruct) {
      const ir::InstId heir = run.code.operand(id);
      note(run, inst,
           {.kind = EffectKind::Selfdestruct, .subject = heir ? run.values[heir] : Terms::kFalse});
    }
    succeed();
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const ir::BlockId to = run.code.blocks[inst.block].successors.at(side);
    const std::optional<Point> exit = exits.at(side);
    if (exit && to <= inst.block) trace_.segments[exit->segment].push_back(run.entries[to]);
  }
}

TermId Tracer::unknown_call(Activation& run, const ir::Inst& inst, TermId inputs, bool may_guard) {
  trace_.is_exact = false;
  note(run, inst, {.kind = EffectKind::Unknown, .arguments = inputs});
  last_upheaval_ = ++clock_;
  const TermId result = terms_.make({.kind = K::Unknown,
                                     .type = inst.type,
                                     .declaration = inst.node,
                                     .tag = clock_,
                                     .a = inputs});
  if (may_guard)
    now_.value().guards = trace_.guards.add({terms_.truth(result), now_.value().guards, inst.node});
  return result;
}

TermId Tracer::call(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  std::vector<TermId> arguments;
  for (const ir::InstId operand : run.code.operands(id)) arguments.push_back(run.values[operand]);
  if (inst.op == Op::Call)
    return call_of(run, inst, context_.module.callee(inst, context_.contract),
                   std::move(arguments));

  const TermId inputs = terms_.list(arguments);
  const Term& callee = terms_[arguments.front()];
  arguments.erase(arguments.begin());
  if (callee.is(K::Named) && ast_.kind(callee.declaration) == syntax::NodeKind::Function) {
    return call_of(run, inst, callee.declaration, std::move(arguments));
  }
  const ir::Inst& variable = run.code.insts[run.code.operand(id)];
  const std::vector<NodeId> possible =
      context_.function_values.of_type(variable.type, context_.contract);
  // A missing modifier or inherited function may be the check that protects what follows.
  if (possible.empty()) return unknown_call(run, inst, inputs, variable.op == Op::Unknown);
  for (const NodeId function : possible) summarise({function, &inst, run.frame, arguments});
  return terms_.opaque(inst.node, inst.type, inputs);
}

TermId Tracer::call_of(Activation& run, const ir::Inst& inst, NodeId callee,
                       std::vector<TermId> arguments) {
  const ir::Function* code = context_.module.function(callee, context_.contract);
  if (code == nullptr) return unknown_call(run, inst, terms_.list(arguments), true);
  const bool is_arithmetic = ast_[callee].mutability == sema::Mutability::Pure &&
                             code->insts.size() > kMostPureInstructions;
  const bool can_follow = !pending_ && stack_.size() < kMostCallDepth &&
                          followed_ < kMostFollowed &&
                          std::ranges::find(stack_, callee) == stack_.end();
  if (can_follow && !is_arithmetic) {
    const bool in_loop = run.in_loop || run.code.blocks[inst.block].loop;
    return follow(*code, {callee, inst.node, run.frame}, std::move(arguments), in_loop);
  }
  const TermId result = terms_.opaque(inst.node, inst.type, terms_.list(arguments));
  if (ast_[callee].mutability != sema::Mutability::Pure)
    summarise({callee, &inst, run.frame, std::move(arguments)});
  return result;
}

void Tracer::summarise(Pending first) {
  trace_.is_exact = false;
  last_upheaval_ = ++clock_;
  if (pending_) {
    pending_->push_back(std::move(first));
    return;
  }
  pending_ = std::vector{std::move(first)};
  const Point hub{now_.value().guards, segment_after(now_.value().segment)};
  std::set<std::vector<std::uint32_t>> seen;
  while (!pending_.value().empty()) {
    Pending next = std::move(pending_.value().back());
    pending_.value().pop_back();
    context_.steps.take();
    // Storage pointers are kept, without their keys, so that writes still have a place.
    std::vector<std::uint32_t> key{next.function.index};
    for (TermId& argument : next.arguments) {
      const bool points = types_[terms_[argument].type].in_storage();
      if (points)
        key.push_back(terms_[terms_.root(argument)].is(K::State) ? terms_.root(argument).index : 0);
      if (!points) argument = terms_.opaque({}, terms_[argument].type, argument);
    }
    const ir::Function* code = context_.module.function(next.function, context_.contract);
    if (code == nullptr || !seen.insert(key).second) continue;
    now_ = Point{hub.guards, segment_after(hub.segment)};
    follow(*code, {next.function, next.call->node, next.caller}, std::move(next.arguments), true);
    if (now_) trace_.segments[now_->segment].push_back(hub.segment);
  }
  pending_.reset();
  last_upheaval_ = ++clock_;
  now_ = Point{hub.guards, segment_after(hub.segment)};
}

}  // namespace solassay::analysis
