#include <algorithm>

#include "analysis/symbolic/tracer.h"

namespace solassay::analysis {

EffectId Tracer::note(const Activation& run, const ir::Inst& inst, Effect effect) {
  effect.inst = &inst;
  effect.frame = run.frame;
  effect.segment = now_.value().segment;
  effect.guards = now_.value().guards;
  effect.in_loop = run.in_loop || run.code.blocks[inst.block].loop;
  return trace_.effects.add(effect);
}

TermId Tracer::operands(Activation& run, ir::InstId id, std::size_t from) {
  TermList items;
  for (const ir::InstId operand : run.code.operands(id).subspan(from)) {
    if (operand)
      items.push_back(
          copy_of(run, run.code.insts[id], run.values[operand], run.code.insts[operand].type));
  }
  return terms_.list(items);
}

TermId Tracer::evaluate(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const auto at = [&](std::size_t position) { return run.values[run.code.operand(id, position)]; };
  switch (inst.op) {
    case Op::Parameter:
      return inst.index < run.arguments.size() ? run.arguments[inst.index]
                                               : terms_.opaque(inst.node, inst.type);
    case Op::Constant:
      return inst.number ? terms_.constant(types_[inst.number])
                         : terms_.make({.kind = TermKind::Named, .type = inst.type});
    case Op::Zero:
      return types_[inst.type].is_reference() ? terms_.opaque(inst.node, inst.type) : Terms::kFalse;
    case Op::Named:
      return terms_.make({.kind = TermKind::Named,
                          .type = inst.type,
                          .declaration = ast_.kind(inst.declaration) == syntax::NodeKind::Function
                                             ? context_.callee(inst)
                                             : inst.declaration,
                          .a = inst.operand_count > 0 ? at(0) : TermId{}});
    case Op::Environment: {
      // One term whether Solidity or assembly reads it.
      const bool is_address = inst.builtin == Builtin::Sender || inst.builtin == Builtin::Origin ||
                              inst.builtin == Builtin::This || inst.builtin == Builtin::Coinbase;
      return terms_.make({.kind = TermKind::Environment,
                          .builtin = inst.builtin,
                          .type = is_address ? Types::kAddress : inst.type,
                          .tag = inst.builtin == Builtin::Gas ? ++clock_ : 0});
    }
    case Op::Unary:
      if (inst.token == TokenKind::Bang) return terms_.negate(terms_.truth(at(0)));
      if (inst.token == TokenKind::Plus) return at(0);
      if (inst.token == TokenKind::Minus)
        return terms_.binary(inst.token, Terms::kFalse, at(0), inst.type, inst.is_checked);
      if (inst.token == TokenKind::Tilde && inst.type == Types::kWord &&
          terms_.number(at(0)) != nullptr) {
        return terms_.constant((Number(-1) - *terms_.number(at(0))).wrapped(256, false));
      }
      return terms_.make(
          {.kind = TermKind::Unary, .token = inst.token, .type = inst.type, .a = at(0)});
    case Op::Binary:
      return arithmetic(run, id);
    case Op::Convert:
      return convert(run, id);
    case Op::Tuple: {
      TermList items;
      for (const ir::InstId operand : run.code.operands(id)) items.push_back(run.values[operand]);
      return terms_.list(items);
    }
    case Op::Extract:
      return extract(run, id);
    case Op::Apply:
      return apply(run, id);
    case Op::Assembly:
      return assembly(run, id);
    case Op::Call:
    case Op::CallValue:
      return call(run, id);
    case Op::External:
      return external(run, id);
    case Op::Emit:
      note(run, inst, {.kind = EffectKind::Emit, .arguments = operands(run, id)});
      return {};
    default:
      if (inst.op >= Op::State && inst.op <= Op::Pop) return access(run, id);
      return terms_.opaque(inst.node, inst.type, operands(run, id));
  }
}

TermId Tracer::arithmetic(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const TermId a = run.values[run.code.operand(id, 0)];
  const TermId b = run.values[run.code.operand(id, 1)];
  const TermId result = terms_.binary(inst.token, a, b, inst.type, inst.is_checked);
  if (inst.token < TokenKind::Plus || inst.token > TokenKind::Percent ||
      ast_.kind(inst.node) == syntax::NodeKind::YulCall)
    return result;
  note(run, inst, {.kind = EffectKind::Arithmetic, .subject = a, .value = b, .result = result});
  // Since 0.8, `credit[who] -= amount` is all the check that a withdrawal needs.
  if (inst.is_checked && inst.token == TokenKind::Minus && !types_[inst.type].is_signed &&
      terms_.is_stored(a)) {
    GuardId& guards = now_.value().guards;
    const TermId fits = terms_.binary(TokenKind::LessEqual, b, a, Types::kBool, false);
    if (!guards || trace_.guards[guards].condition != fits)
      guards = trace_.guards.add({fits, guards, inst.node, {}, run.frame, true});
  }
  return result;
}

TermId Tracer::extract(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const TermId tuple = run.values[run.code.operand(id)];
  const TermList items = terms_.items(tuple);
  if (terms_[tuple].is(TermKind::List) &&
      items.size() == types_.components(run.code.insts[run.code.operand(id)].type).size())
    return items[inst.index];
  if (!terms_[tuple].is(TermKind::Result) || inst.index >= Term::kSuccess)
    return terms_.opaque(inst.variable, inst.type, tuple);
  Term part = terms_[tuple];
  part.type = inst.type;
  part.component = static_cast<std::uint8_t>(inst.index);
  return terms_.make(part);
}

TermId Tracer::apply(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  if (inst.builtin == Builtin::NewArray)
    return terms_.opaque(inst.node, inst.type, operands(run, id));
  // A balance, or what memory holds, may differ at the next use.
  const bool is_stable = inst.builtin != Builtin::Balance && inst.builtin != Builtin::Code &&
                         inst.builtin != Builtin::CodeHash;
  return terms_.make({.kind = TermKind::Apply,
                      .builtin = inst.builtin,
                      .type = inst.type,
                      .declaration = inst.operand_count == 0 ? inst.node : NodeId{},
                      .tag = is_stable ? last_memory_write_ : clock_,
                      .a = operands(run, id)});
}

TermId Tracer::convert(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const TypeId from = run.code.insts[run.code.operand(id)].type;
  const TermId value = run.values[run.code.operand(id)];
  if (types_[inst.type].is(TypeKind::Unknown)) return terms_.opaque(inst.node, inst.type, value);
  if (!types_[inst.type].is_reference())
    return terms_.convert(copy_of(run, inst, value, from), from, inst.type);
  return types_[inst.type].in_storage() ? value : copy_of(run, inst, value, from);
}

TermId Tracer::access(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const auto at = [&](std::size_t position) { return run.values[run.code.operand(id, position)]; };
  const auto length = [&] {
    return terms_.make({.kind = TermKind::Length, .type = Types::kWord, .a = at(0)});
  };
  switch (inst.op) {
    case Op::State:
      return terms_.make(
          {.kind = TermKind::State, .type = inst.type, .declaration = inst.declaration});
    case Op::Field: {
      const auto pointer = pointers_.find(at(0));
      const TermId place =
          field_of(pointer == pointers_.end() ? at(0) : pointer->second, inst.declaration);
      // An array that a new struct was given is still that array, and has nothing of its
      // neighbours.
      const TermId given = types_[inst.type].is_array() ? given_field(place) : TermId{};
      return given ? given
                   : terms_.make({.kind = TermKind::Field,
                                  .type = inst.type,
                                  .declaration = inst.declaration,
                                  .a = terms_[place].a});
    }
    case Op::Element:
      return terms_.make({.kind = TermKind::Element, .type = inst.type, .a = at(0), .b = at(1)});
    case Op::Length:
      return length();
    case Op::AtSlot:
      return at_slot(inst, at(0));
    case Op::SlotOf:
      return terms_[at(0)].is(TermKind::Slot)
                 ? terms_[at(0)].a
                 : terms_.make({.kind = TermKind::SlotOf, .type = inst.type, .a = at(0)});
    case Op::Load:
      return load(run, inst, at(0), inst.type);
    case Op::Store:
      if (store_copy(run, inst, at(0), at(1))) return {};
      store(run, inst, at(0),
            copy_of(run, inst, at(1), run.code.insts[run.code.operand(id, 1)].type));
      return {};
    case Op::Delete:
      store(run, inst, at(0), Terms::kFalse);
      return {};
    default: {
      const TermId before = terms_.make({.kind = TermKind::Load,
                                         .type = Types::kWord,
                                         .tag = std::max(last_havoc_, last_writes_.at(length())),
                                         .a = length()});
      store(run, inst, length(),
            terms_.binary(inst.op == Op::Push ? TokenKind::Plus : TokenKind::Minus, before,
                          Terms::kTrue, Types::kWord, true));
      return terms_.make({.kind = TermKind::Element, .type = inst.type, .a = at(0), .b = before});
    }
  }
}

// A whole struct or array that leaves storage is read there.
TermId Tracer::copy_of(Activation& run, const ir::Inst& inst, TermId value, TypeId type) {
  if (types_[type].in_storage()) return load(run, inst, value, {});
  const auto stored =
      types_[type].is(TypeKind::Struct) ? stored_in_.find(terms_.root(value)) : stored_in_.end();
  return stored == stored_in_.end() ? value : terms_.opaque(inst.node, type, value, stored->second);
}

// A part of an unchanged copy is that part of the original, as it was. None for any other place.
TermId Tracer::through_copy(TermId place) {
  Term step = terms_[place];
  if (!step.is_step()) return step.is(TermKind::Load) && !step.type ? step.a : TermId{};
  step.a = through_copy(step.a);
  return step.a ? terms_.make(step) : TermId{};
}

// Those of a struct that was built in one expression and has not changed since. Else none.
TermList Tracer::fields_of(TermId value) const {
  const Term& term = terms_[value];
  const sema::Type& type = types_[term.type];
  if (!term.is(TermKind::Opaque) || !type.is(TypeKind::Struct) ||
      ast_.kind(term.declaration) != syntax::NodeKind::Call || last_writes_.at(value) != 0 ||
      !terms_.program().type(ast_.child(term.declaration)).is(TypeKind::TypeName)) {
    return {};
  }
  TermList items = terms_.items(term.a);
  if (items.size() != ast_.children(type.declaration).size()) items.clear();
  return items;
}

TermId Tracer::field_of(TermId value, NodeId field) {
  return terms_.make({.kind = TermKind::Field,
                      .type = terms_.program().type_id(field),
                      .declaration = field,
                      .a = value});
}

// What the field was given when its struct was built, if it still has that. Else none.
TermId Tracer::given_field(TermId place) const {
  const Term& field = terms_[place];
  const TermList given = field.is(TermKind::Field) ? fields_of(field.a) : TermList();
  if (given.empty()) return {};
  const auto all = ast_.children(types_[terms_[field.a].type].declaration);
  const auto at = static_cast<std::size_t>(std::ranges::find(all, field.declaration) - all.begin());
  return at < given.size() ? given[at] : TermId{};
}

// What every path to here last stored in a field in memory. Else none.
TermId Tracer::stored_field(TermId place, bool in_loop) const {
  const auto found = field_writes_.find(place);
  if (found == field_writes_.end()) return {};
  const auto [value, guards, time] = found->second;
  return time == last_writes_.at(place) && (!in_loop || time > last_loop_) &&
                 trace_.guards.shared(guards, now_.value().guards) == guards
             ? value
             : TermId{};
}

// A copy that goes back to its place in storage is written field by field, so that those which it
// left alone are seen to keep their values.
bool Tracer::store_copy(Activation& run, const ir::Inst& inst, TermId place, TermId copy) {
  const Term& original = terms_[copy];
  const sema::Type& type = types_[terms_[place].type];
  if (!original.is(TermKind::Load) || original.type || original.a != place ||
      !type.is(TypeKind::Struct))
    return false;
  const auto fields = ast_.children(type.declaration);
  if (std::ranges::any_of(fields,
                          [&](NodeId id) { return terms_.program().type(id).is_reference(); }))
    return false;
  context_.steps.take(fields.size());
  for (const NodeId field : fields)
    store(run, inst, field_of(place, field),
          load(run, inst, field_of(copy, field), terms_.program().type_id(field)));
  return true;
}

namespace {

// The sender, if the last write to the place stored it on every path to the point. A check that
// compares the two then guards nothing.
TermId sender_put_in(const Terms& terms, const Trace& trace, GuardId at, TermId place) {
  // Writes further back than this are not searched.
  constexpr std::size_t kMostEffects = 64;
  if (terms[place].type != Types::kAddress && terms[place].type != Types::kPayable) return {};
  if (!terms.in_storage(place) || !is_fixed_place(terms, place)) return {};
  const std::size_t count = trace.effects.size();
  for (std::size_t i = count; i-- > count - std::min(count, kMostEffects);) {
    const Effect& write = trace.effects[EffectId::at(i)];
    if (write.kind != EffectKind::Write || alias(terms, write.subject, place) == Alias::No)
      continue;
    const bool is_certain =
        write.subject == place && trace.guards.shared(write.guards, at) == write.guards;
    return is_certain && terms[write.value].is(Builtin::Sender) ? write.value : TermId{};
  }
  return {};
}

}  // namespace

TermId Tracer::load(Activation& run, const ir::Inst& inst, TermId place, TypeId type) {
  if (const TermId given = given_field(place)) return given;
  if (const TermId stored = stored_field(place, run.in_loop || run.code.blocks[inst.block].loop))
    return stored;
  const Term& root = terms_[terms_.root(place)];
  const std::uint32_t written = last_writes_.at(place);
  if (const TermId original = written == 0 ? through_copy(place) : TermId{}) {
    return terms_.make({.kind = TermKind::Load, .type = type, .tag = root.tag, .a = original});
  }
  const bool is_immutable =
      root.is(TermKind::State) && ast_[root.declaration].mutability == sema::Mutability::Immutable;
  const bool is_calldata = types_[root.type].location == sema::DataLocation::Calldata;
  // Only assembly changes the length of an array in memory.
  const bool is_settled = is_immutable || is_calldata ||
                          (terms_[place].is(TermKind::Length) && !terms_.in_storage(place));
  TermId result;
  for (const TermId one : alternatives(terms_, place)) {
    const std::uint32_t seen = std::max(last_writes_.at(one), is_settled ? 0 : last_havoc_);
    // Assembly reads a declared variable as a word.
    const TypeId held = type && terms_[one].is(TermKind::State) ? terms_[one].type : type;
    const TermId loaded =
        terms_.make({.kind = TermKind::Load, .type = held, .tag = seen, .a = one});
    if (terms_.in_storage(one) && !is_immutable)
      note(run, inst, {.kind = EffectKind::Read, .subject = one, .result = loaded});
    const TermId sender = seen > last_havoc_ && !run.in_loop && !run.code.blocks[inst.block].loop
                              ? sender_put_in(terms_, trace_, now_.value().guards, one)
                              : TermId{};
    result = terms_.choice(result, sender ? sender : loaded);
  }
  return result;
}

// Fields are told apart, and the elements of an array are not.
void Tracer::store_in_memory(TermId place, TermId value) {
  last_memory_write_ = clock_;
  TermId holder = place;
  for (TermId at = place; terms_[at].is_step(); at = terms_[at].a) {
    if (!terms_[at].is(TermKind::Field)) holder = terms_[at].a;
  }
  context_.flows.push_back({value, holder});
  if (holder == terms_.root(place)) return;
  TermId& all = stored_in_[terms_.root(place)];
  all = terms_.make({.kind = TermKind::List, .a = value, .b = all});
  if (holder == place && types_[terms_[place].type].is(TypeKind::Struct)) pointers_[place] = value;
}

void Tracer::store(Activation& run, const ir::Inst& inst, TermId place, TermId value) {
  if (const TermList given = fields_of(value); !given.empty() && terms_.in_storage(place)) {
    context_.steps.take(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
      const NodeId field = ast_.child(types_[terms_[value].type].declaration, i);
      store(run, inst, field_of(place, field), given[i]);
    }
    return;
  }
  const TermList places = alternatives(terms_, place);
  for (const TermId one : places) {
    last_writes_.add(one, ++clock_);
    const Term& root = terms_[terms_.root(one)];
    if (!terms_.in_storage(one)) {
      store_in_memory(one, value);
      if (places.size() == 1 && terms_[one].is(TermKind::Field) &&
          !types_[terms_[one].type].is_reference())
        field_writes_[one] = {value, now_.value().guards, clock_};
      continue;
    }
    if (!root.is(TermKind::State) && !root.is(TermKind::Slot)) last_havoc_ = clock_;
    const EffectId write =
        note(run, inst, {.kind = EffectKind::Write, .subject = one, .value = value});
    if (places.size() > 1 || !is_fixed_place(terms_, one) ||
        types_[terms_[one].type].is_reference())
      continue;
    const TermId stored =
        terms_.make({.kind = TermKind::Load, .type = terms_[one].type, .tag = clock_, .a = one});
    Point& point = now_.value();
    point.guards =
        trace_.guards.add({terms_.binary(TokenKind::EqualEqual, stored, value, Types::kBool, false),
                           point.guards, inst.node, write});
  }
}

// A call is a check if its callee is known to refuse a sender without a role. So is a `view`
// function that returns nothing, which can do only one thing: revert.
void Tracer::add_checker(const ir::Inst& inst, TermId result) {
  const NodeId callee = inst.declaration;
  if (ast_.kind(callee) != NodeKind::Function || ast_.kind(ast_.parent(inst.node)) == NodeKind::Try)
    return;
  bool checks =
      ast_[callee].mutability == Mutability::View && ast_.callable(callee).returns.empty();
  const TermList arguments = terms_.items(terms_[result].arguments());
  for (std::size_t i = 0; i < arguments.size() && !checks; ++i)
    checks = terms_[arguments[i]].is(Builtin::Sender) && context_.needs_role(inst.node, i);
  if (!checks) return;
  Term passed = terms_[result];
  passed.type = Types::kBool;
  passed.component = Term::kSuccess;
  GuardId& guards = now_.value().guards;
  guards = trace_.guards.add({terms_.make(passed), guards, inst.node});
}

TermId Tracer::external(Activation& run, ir::InstId id) {
  const ir::Inst& inst = run.code.insts[id];
  const auto at = [&](std::size_t position) {
    const ir::InstId operand = run.code.operand(id, position);
    return operand ? run.values[operand] : TermId{};
  };
  const bool is_yul = ast_.kind(inst.node) == syntax::NodeKind::YulCall;
  Effect effect{.kind = EffectKind::Call,
                .subject = inst.external == ExternalKind::Create ? TermId{} : at(0),
                .value = at(1) == Terms::kFalse ? TermId{} : at(1),
                .gas = at(2),
                .arguments = is_yul ? message_in_memory(at(3), at(4)) : operands(run, id, 3)};
  const Number stipend(2300);
  if (inst.external == ExternalKind::Send || inst.external == ExternalKind::Transfer)
    effect.gas = terms_.constant(stipend);
  const bool is_starved =
      terms_.number(effect.gas) != nullptr && *terms_.number(effect.gas) <= stipend;
  // The precompiled contracts have the lowest addresses, and call nothing.
  const Number* address = terms_.number(effect.subject);
  const bool is_precompiled =
      address != nullptr && address->sign() > 0 && *address <= Number(0x100);
  effect.can_reenter = !inst.is_static && !is_starved && !is_precompiled;
  effect.result = terms_.make({.kind = TermKind::Result,
                               .type = inst.type,
                               .declaration = inst.node,
                               .tag = ++clock_,
                               .a = effect.subject,
                               .b = effect.arguments});
  note(run, inst, effect);
  add_checker(inst, effect.result);
  if (effect.can_reenter) last_havoc_ = clock_;
  if (is_yul && at(5) && at(6) != Terms::kFalse) scratch_.put(at(5), effect.result);
  return effect.result;
}

}  // namespace solassay::analysis
