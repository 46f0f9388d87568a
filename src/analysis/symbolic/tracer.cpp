#include "analysis/symbolic/tracer.h"

#include <algorithm>

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostCallDepth = 48;
constexpr std::size_t kMostFollowed = 200'000;
// A larger `pure` function of numbers alone is arithmetic whose detail no check depends on.
constexpr std::size_t kMostPureInstructions = 120;

}  // namespace

NodeId Context::callee(const ir::Inst& inst) {
  if (inst.dispatch != ir::Dispatch::Virtual) return module.callee(inst, contract);
  const auto [found, is_new] = overrides.try_emplace(inst.declaration);
  if (is_new) found->second = module.callee(inst, contract);
  return found->second;
}

const ir::Function* Context::function(NodeId declaration) {
  const auto [found, is_new] = functions.try_emplace(declaration);
  if (is_new) found->second = module.function(declaration, contract);
  return found->second;
}

Tracer::Tracer(Context& context)
    : context_(context),
      terms_(context.terms),
      ast_(terms_.program().ast()),
      types_(terms_.program().types()),
      last_writes_(terms_),
      scratch_(terms_) {}

Trace Tracer::run(NodeId function) {
  trace_.function = function;
  const ir::Function* code = context_.function(function);
  trace_.is_exact = code != nullptr;
  if (code == nullptr) return std::move(trace_);
  for (const ir::Inst& inst : code->insts) {
    if (inst.op == Op::Parameter)
      trace_.parameters.push_back(
          terms_.make({.kind = TermKind::Parameter, .type = inst.type, .declaration = inst.node}));
  }
  // Room for a typical setter.
  trace_.segments.reserve(32);
  trace_.guards.reserve(16);
  trace_.effects.reserve(8);
  trace_.frames.reserve(8);
  now_ = Point{{}, trace_.segments.add()};
  trace_.result = follow(*code, {.function = function}, trace_.parameters, false);
  if (now_) succeed();
  find_what_lasts();
  trace_.guards.link();
  return std::move(trace_);
}

void Tracer::find_what_lasts() {
  Table<SegmentId, bool>& lasts = trace_.can_last;
  lasts.resize(trace_.segments.size());
  for (const SegmentId id : endings_) lasts[id] = true;
  while (trace_.segments.mark_predecessors(lasts)) context_.steps.take(lasts.size() / 4);
  for (const Fork& fork : forks_) {
    const SegmentId other = trace_.frames[fork.frame].segments[fork.other];
    if (other && !lasts[other] && trace_.can_succeed) trace_.guards.require(fork.taken);
  }
}

void Tracer::succeed() {
  const GuardId guards = now_.value().guards;
  trace_.success = trace_.can_succeed ? trace_.guards.join(terms_, trace_.success, guards) : guards;
  trace_.can_succeed = true;
  endings_.push_back(now_.value().segment);
}

SegmentId Tracer::segment_after(SegmentId before) {
  const SegmentId made = trace_.segments.add();
  trace_.segments.link(before, made);
  return made;
}

TermId Tracer::follow(const ir::Function& code, const Frame& frame,
                      std::span<const TermId> arguments, bool in_loop) {
  context_.steps.take(code.insts.size());
  followed_ += code.insts.size();
  trace_.is_exact = trace_.is_exact && code.is_exact;
  Frame kept = frame;
  kept.code = &code;
  kept.in_loop = in_loop;
  kept.values = FrameTable<ir::InstId, TermId>(context_.values.make(code.insts.size()));
  kept.guards = FrameTable<ir::InstId, GuardId>(context_.guards.make(code.insts.size()));
  kept.segments = FrameTable<ir::BlockId, SegmentId>(context_.segments.make(code.blocks.size()));
  SmallVector<Exits, 16> exits(code.blocks.size());
  Activation run{code,          trace_.frames.add(kept),
                 arguments,     in_loop,
                 kept.values,   kept.guards,
                 kept.segments, FrameTable<ir::BlockId, Exits>(exits)};
  stack_.push_back(frame.function);
  for (const ir::BlockId block : code.blocks.ids()) visit(run, block);
  stack_.pop_back();
  for (const ir::Block& header : code.blocks) {
    if (!header.loop_end) continue;
    for (ir::InstId id = header.first; code.insts[id].op == Op::Phi && run.values[id]; ++id.index) {
      for (const ir::InstId carried : code.operands(id)) {
        if (run.values[carried]) context_.flows.push_back({run.values[carried], run.values[id]});
      }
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
      trace_.segments.link(from->segment, now_->segment);
      // The ways in which `require(a && b)` fails must not pass for what follows the code before
      // it.
      now_->guards = run.code.insts[code.last].op == Op::Revert
                         ? trace_.guards.shared(from->guards, now_->guards)
                         : trace_.guards.join(terms_, from->guards, now_->guards);
    } else {
      now_ = Point{from->guards, segment_after(from->segment)};
    }
  }
  if (!now_) return;
  run.entries[block] = now_->segment;
  if (code.loop_end) last_loop_ = last_havoc_ = ++clock_;
  for (ir::InstId id = code.first; id < code.last && now_; ++id.index) {
    run.guards[id] = now_->guards;
    run.values[id] = run.code.insts[id].op == Op::Phi ? phi(run, id) : evaluate(run, id);
    if (!run.values[id]) run.values[id] = Terms::kFalse;
    if (!terms_.wants_label(run.values[id])) continue;
    const ir::Inst& inst = run.code.insts[id];
    terms_.label(run.values[id], inst.variable && ast_.symbol(inst.variable) &&
                                         terms_.number(run.values[id]) == nullptr
                                     ? inst.variable
                                     : inst.node);
  }
  if (!now_) return;
  run.guards[code.last] = now_->guards;
  run.values[code.last] = Terms::kFalse;
  leave(run, code.last);
}

// A bool that depends on the path becomes a condition on the path, so that a check still counts
// when a helper returns it.
TermId Tracer::phi(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const ir::Block& block = run.code.blocks[inst.block];
  SmallVector<std::pair<GuardId, TermId>> incoming;
  for (std::size_t i = 0; i < block.predecessors.size(); ++i) {
    if (const auto from = edge(run, block.predecessors[i], inst.block)) {
      incoming.emplace_back(from->guards, run.values[run.code.operand(id, i)]);
    }
  }
  const bool follows_paths = !block.loop_end && incoming.size() <= 16;
  const bool is_condition = follows_paths && inst.type == Types::kBool;
  GuardId base = incoming.front().first;
  for (const auto& [guards, value] : incoming)
    base = follows_paths ? trace_.guards.shared(base, guards) : base;
  TermId merged = is_condition ? Terms::kFalse : TermId{};
  for (std::size_t i = incoming.size(); i-- > 0;) {
    const auto& [guards, value] = incoming[i];
    const bool needs_path = follows_paths && merged && (is_condition || merged != value);
    const TermId path = needs_path ? trace_.guards.between(terms_, base, guards) : Terms::kFalse;
    merged = is_condition
                 ? terms_.either(terms_.both(path, terms_.truth(value)), merged)
                 : terms_.choice(value, merged, path == Terms::kTrue ? Terms::kFalse : path);
  }
  return block.loop_end ? terms_.carried(inst.variable, inst.type, merged) : merged;
}

// The code after a loop can rely on what each pass checked, as where it checks signatures.
void Tracer::close_loop(Activation& run, ir::BlockId header, GuardId last) {
  auto& [inside, outside] = run.exits[header];
  if (!inside || !outside ||
      run.code.blocks[header].successors[1] <= run.code.blocks[header].loop_end)
    return;
  if (trace_.guards.shared(inside->guards, last) != inside->guards || !inside->guards) return;
  const TermId checked = trace_.guards.between(terms_, inside->guards, last);
  if (checked == Terms::kTrue) return;
  const Guard test = trace_.guards[inside->guards];
  const TermId bound = terms_[test.condition].b;
  const auto is_bounded = [&](GuardId id) {
    const Term& check = terms_[trace_.guards[id].condition];
    const bool with_length =
        check.token == TokenKind::EqualEqual && terms_[check.a].is(TermKind::Load) &&
        terms_[check.b].is(TermKind::Load) && !terms_.in_storage(terms_[check.a].a) &&
        !terms_.in_storage(terms_[check.b].a);
    return (check.b == bound || (check.a == bound && check.token >= TokenKind::EqualEqual &&
                                 check.token <= TokenKind::BangEqual)) &&
           !with_length;
  };
  const bool may_be_empty =
      bound && terms_[bound].is(TermKind::Load) &&
      terms_[terms_.root(terms_[bound].a)].is(TermKind::Parameter) &&
      std::ranges::none_of(trace_.guards.checks(test.previous, 32), is_bounded);
  const TermId every = terms_.make(
      {.kind = TermKind::Every, .type = Types::kBool, .tag = may_be_empty ? 1U : 0U, .a = checked});
  outside->guards = trace_.guards.add({every, outside->guards, test.node});
}

void Tracer::branch(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const Point at = now_.value();
  const TermId holds =
      trace_.guards.settled(terms_, at.guards, terms_.truth(run.values[run.code.operand(id)]));
  for (std::size_t side = 0; side < 2; ++side) {
    const TermId condition = side == 0 ? holds : terms_.negate(holds);
    if (condition == Terms::kFalse) continue;
    const GuardId guard = trace_.guards.add({condition, at.guards, inst.node, {}, run.frame});
    run.exits[inst.block].at(side) = Point{guard, at.segment};
    const ir::BlockId other = run.code.blocks[inst.block].successors.at(1 - side);
    if (guard != at.guards) forks_.push_back({guard, run.frame, other});
    if (pending_ && terms_.names_sender(holds) &&
        run.code.insts[run.code.blocks[other].last].op == Op::Revert)
      has_lost_check_ = true;
  }
}

void Tracer::leave(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  auto& exits = run.exits[inst.block];
  if (inst.op == Op::Jump) {
    exits[0] = now_;
  } else if (inst.op == Op::Branch) {
    branch(run, id);
  } else if (inst.op == Op::Return) {
    TermList results;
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
    if (!exit || to > inst.block) continue;
    trace_.segments.link(exit->segment, run.entries[to]);
    if (to != inst.block && run.code.blocks[to].loop_end == inst.block)
      close_loop(run, to, exit->guards);
  }
}

TermId Tracer::unknown_call(Activation& run, const ir::Inst& inst, TermId inputs, bool may_guard) {
  trace_.is_exact = false;
  note(run, inst, {.kind = EffectKind::Unknown, .arguments = inputs});
  last_havoc_ = ++clock_;
  const TermId result = terms_.make({.kind = TermKind::Unknown,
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
  TermList arguments;
  for (const ir::InstId operand : run.code.operands(id)) arguments.push_back(run.values[operand]);
  if (inst.op == Op::Call) return call_of(run, inst, context_.callee(inst), arguments);

  const TermId inputs = terms_.list(arguments);
  const Term& callee = terms_[arguments.front()];
  arguments.erase(arguments.begin());
  if (callee.is(TermKind::Named) && ast_.kind(callee.declaration) == syntax::NodeKind::Function) {
    return call_of(run, inst, callee.declaration, arguments);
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
                       const TermList& arguments) {
  const ir::Function* code = context_.function(callee);
  if (code == nullptr) {
    // A hook that gives nothing may be a check. One that only reads and answers is just a value.
    const bool answers = !ast_.callable(callee).returns.empty();
    if (!answers || ast_[callee].mutability == sema::Mutability::NonPayable)
      return unknown_call(run, inst, terms_.list(arguments), !answers);
    trace_.is_exact = false;
    return terms_.make({.kind = TermKind::Unknown,
                        .type = inst.type,
                        .declaration = inst.node,
                        .tag = clock_,
                        .a = terms_.list(arguments)});
  }
  const auto is_account = [&](TermId given) {
    return terms_[given].is(Builtin::Sender) || terms_[given].is(Builtin::Origin);
  };
  const bool is_arithmetic =
      ast_[callee].mutability == sema::Mutability::Pure &&
      code->insts.size() > kMostPureInstructions && std::ranges::none_of(arguments, is_account) &&
      std::ranges::find(code->insts, Builtin::Ecrecover, &ir::Inst::builtin) == code->insts.end();
  const bool recurses = std::ranges::find(stack_, callee) != stack_.end();
  const bool can_follow = stack_.size() < kMostCallDepth && followed_ < kMostFollowed && !recurses;
  if (can_follow && !is_arithmetic) {
    const bool in_loop = run.in_loop || run.code.blocks[inst.block].loop;
    return follow(*code, {callee, &inst, run.frame}, arguments, in_loop);
  }
  const TermId result = terms_.opaque(inst.node, inst.type, terms_.list(arguments));
  if (ast_[callee].mutability == sema::Mutability::Pure) return result;
  if (!pending_) has_lost_check_ = false;
  summarise({callee, &inst, run.frame, arguments});
  // The outer run of a function that recurses has made its checks already.
  if (!pending_ && !recurses && has_lost_check_) {
    const TermId check = terms_.make(
        {.kind = TermKind::Unknown, .type = Types::kBool, .declaration = inst.node, .tag = clock_});
    now_.value().guards = trace_.guards.add({check, now_.value().guards, inst.node});
  }
  return result;
}

void Tracer::summarise(Pending first) {
  trace_.is_exact = false;
  last_loop_ = last_havoc_ = ++clock_;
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
        key.push_back(
            terms_[terms_.root(argument)].is(TermKind::State) ? terms_.root(argument).index : 0);
      if (!points) argument = terms_.opaque({}, terms_[argument].type, argument);
    }
    const ir::Function* code = context_.function(next.function);
    if (code == nullptr || !seen.insert(key).second) continue;
    now_ = Point{hub.guards, segment_after(hub.segment)};
    follow(*code, {next.function, next.call, next.caller}, next.arguments, true);
    if (now_) trace_.segments.link(now_->segment, hub.segment);
  }
  pending_.reset();
  last_loop_ = last_havoc_ = ++clock_;
  now_ = Point{hub.guards, segment_after(hub.segment)};
}

}  // namespace solassay::analysis
