#include <algorithm>

#include "solidity/ir/lowering.h"
#include "solidity/sema/arguments.h"

namespace solassay::ir {

using sema::Calling;

Lowering::Callee Lowering::peel(NodeId callee) const {
  Callee found{.node = ast_.unwrapped(callee)};
  while (true) {
    const NodeId inner = ast_.child(found.node);
    if (ast_.kind(found.node) == NodeKind::CallOptions) {
      for (const NodeId option : ast_.children(found.node).subspan(1)) {
        const std::string_view name = ast_.name(option);
        (name == "value" ? found.value : (name == "gas" ? found.gas : found.salt)) = option;
      }
      found.node = ast_.unwrapped(inner);
      continue;
    }
    // Before 0.7: `f.value(1).gas(2)`.
    const Builtin setter =
        ast_.kind(found.node) == NodeKind::Call ? program_[inner].builtin : Builtin::None;
    if (setter != Builtin::SetValue && setter != Builtin::SetGas) return found;
    (setter == Builtin::SetValue ? found.value : found.gas) = ast_.child(found.node, 1);
    found.node = ast_.unwrapped(ast_.child(inner));
  }
}

InstId Lowering::call(NodeId id) {
  const TypeId type = program_.type_id(id);
  const Callee callee = peel(ast_.child(id));
  const sema::Type& function = program_.type(callee.node);
  if (function.is(TypeKind::TypeName)) {
    if (program_[id].detail) {
      return out_.emit({.op = Op::Aggregate, .type = type, .node = id},
                       arguments(id, types_[program_[id].detail]));
    }
    return ast_.child(id, 1) ? coerce(value(ast_.child(id, 1)), type, id) : unknown(id, type);
  }
  switch (function.is(TypeKind::Function) ? function.calling : Calling::Uncallable) {
    case Calling::Internal:
    case Calling::Library:
      return internal_call(id, callee.node, function);
    case Calling::External:
      return external_call(id, callee, function, ExternalKind::Function);
    case Calling::Creation:
      return external_call(id, callee, function, ExternalKind::Create);
    case Calling::Builtin:
      return builtin_call(id, callee, function);
    case Calling::Event:
      return out_.emit({.op = Op::Emit, .node = id, .declaration = function.declaration},
                       arguments(id, function));
    case Calling::Error:
      return out_.emit(
          {.op = Op::Aggregate, .type = type, .node = id, .declaration = function.declaration},
          arguments(id, function));
    case Calling::Uncallable:
      break;
  }
  return out_.emit({.op = Op::CallValue, .type = type, .node = id},
                   arguments(id, function, {value(callee.node)}));
}

// `before`, then the arguments in the order of the parameters and with their types.
InstList Lowering::arguments(NodeId call, const sema::Type& function, InstList before) {
  auto parameters = types_.components(function.key);
  if (function.is_bound && !parameters.empty()) parameters = parameters.subspan(1);
  const SmallVector<NodeId> given =
      sema::ordered_arguments(ast_, call, function.declaration, function.is_bound);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const InstId argument = given[i] ? value(given[i]) : unknown(call, Types::kUnknown);
    before.push_back(i < parameters.size() ? coerce(argument, parameters[i], call) : argument);
  }
  return before;
}

// Also a user-defined operator, for which `callee` is `id`. A library's public function runs on
// this contract's storage just as an internal one does, so it is treated alike.
InstId Lowering::internal_call(NodeId id, NodeId callee, const sema::Type& function) {
  const NodeId declaration = program_.target(callee);
  Inst inst{.op = Op::Call, .type = program_.type_id(id), .node = id, .declaration = declaration};
  if (ast_.kind(declaration) != NodeKind::Function) {
    return out_.emit({.op = Op::CallValue, .type = inst.type, .node = id},
                     arguments(id, function, {value(callee)}));
  }
  InstList given;
  if (callee == id) {
    for (const NodeId operand : ast_.children(id)) given.push_back(value(operand));
  } else {
    if (function.is_bound && ast_.child(callee)) given.push_back(value(ast_.child(callee)));
    given = arguments(id, function, std::move(given));
  }
  const auto parameters = ast_.callable(declaration).parameters;
  given.resize(parameters.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    const TypeId type = program_.type_id(parameters[i]);
    given[i] = given[i] ? coerce(given[i], type, id) : unknown(id, type);
  }
  if (ast_.kind(callee) == NodeKind::Identifier) inst.dispatch = Dispatch::Virtual;
  if (ast_.kind(callee) == NodeKind::Member &&
      program_.type(ast_.child(callee)).is(TypeKind::Super))
    inst.dispatch = Dispatch::Super;
  return out_.emit(inst, given);
}

InstId Lowering::external_call(NodeId id, const Callee& callee, const sema::Type& function,
                               ExternalKind kind) {
  Inst inst{.op = Op::External,
            .external = kind,
            .type = program_.type_id(id),
            .node = id,
            .declaration = function.declaration};
  // Before 0.5 nothing held a `view` function to its word.
  const bool only_reads = function.mutability == sema::Mutability::View ||
                          function.mutability == sema::Mutability::Pure;
  inst.is_static = kind == ExternalKind::StaticCall || (only_reads && ast_.version(id).since(5));
  const NodeId object =
      ast_.kind(callee.node) == NodeKind::Member ? ast_.child(callee.node) : NodeId{};
  InstId target;
  if (kind == ExternalKind::Create) {
    inst.declaration = program_.type(id).declaration;
    if (callee.salt) target = value(callee.salt);
  } else {
    const bool is_on_address =
        program_.type(object).is(TypeKind::Contract) || program_.type(object).is(TypeKind::Address);
    target = value(is_on_address ? object : callee.node);
  }
  const auto option = [&](NodeId given) {
    return given ? value_as(given, Types::kWord) : InstId{};
  };
  if (kind == ExternalKind::Send || kind == ExternalKind::Transfer) {
    return out_.emit(inst, {target, option(ast_.child(id, 1)), {}});
  }
  return out_.emit(inst,
                   arguments(id, function, {target, option(callee.value), option(callee.gas)}));
}

InstId Lowering::builtin_call(NodeId id, const Callee& callee, const sema::Type& function) {
  using enum Builtin;
  Inst inst{.op = Op::Apply, .builtin = function.builtin, .type = program_.type_id(id), .node = id};
  const NodeId object =
      ast_.kind(callee.node) == NodeKind::Member ? ast_.child(callee.node) : NodeId{};
  const NodeId first = ast_.child(id, 1);
  // clang-format off
  switch (function.builtin) {
    case Call: return external_call(id, callee, function, ExternalKind::Call);
    case CallCode: return external_call(id, callee, function, ExternalKind::CallCode);
    case DelegateCall: return external_call(id, callee, function, ExternalKind::DelegateCall);
    case StaticCall: return external_call(id, callee, function, ExternalKind::StaticCall);
    case Send: return external_call(id, callee, function, ExternalKind::Send);
    case Transfer: return external_call(id, callee, function, ExternalKind::Transfer);
    default: break;
  }
  // clang-format on
  if ((function.builtin == Require || function.builtin == Assert) && first)
    return check(id, function.builtin);
  if ((function.builtin == Wrap || function.builtin == Unwrap) && first)
    return coerce(value(first), inst.type, id);
  if (function.builtin == Decode && first) return out_.emit(inst, {value(first)});
  if (function.builtin == Pop && object)
    return out_.emit({.op = Op::Pop, .node = id}, {value(object)});
  if (function.builtin == Push && object) {
    const InstId added = push(id, object);
    if (inst.type == Types::kNothing) return unknown(id, inst.type);
    if (!first) return load(added, id);
    return load(out_.emit({.op = Op::Length, .type = Types::kWord, .node = id},
                          {out_.function().operand(added)}),
                id);
  }
  if (function.builtin == Gasleft)
    return out_.emit({.op = Op::Environment, .builtin = Gas, .type = inst.type, .node = id});
  if (function.builtin == Revert) {
    revert(id, Revert, first);
    return unknown(id, inst.type);
  }
  if (function.builtin == Selfdestruct) inst.op = Op::Halt;
  if (function.builtin >= Log0 && function.builtin <= Log4) inst.op = Op::Emit;
  return out_.emit(inst, arguments(id, function));
}

InstId Lowering::push(NodeId id, NodeId array) {
  const InstId holder = value(array);
  const sema::Type& type = program_.type(array);
  const InstId given = ast_.child(id, 1) ? value(ast_.child(id, 1)) : InstId{};
  const InstId added =
      out_.emit({.op = Op::Push,
                 .type = type.is(TypeKind::Array) ? type.inner : Types::fixed_bytes(1),
                 .node = id},
                {holder});
  if (given) write({.place = added}, given, id);
  return added;
}

bool Lowering::has_effects(NodeId expression) const {
  for (NodeId id = ast_.first_descendant(expression); id <= expression; ++id.index) {
    const syntax::Node& node = ast_[id];
    if (node.kind == NodeKind::Assign || node.kind == NodeKind::Delete ||
        node.op == TokenKind::PlusPlus || node.op == TokenKind::MinusMinus) {
      return true;
    }
    if (node.kind != NodeKind::Call) continue;
    const sema::Type& callee = program_.type(ast_.child(id));
    const bool is_plain = callee.calling == Calling::Builtin || callee.calling == Calling::Error;
    if (!callee.is(TypeKind::TypeName) &&
        (!is_plain || callee.mutability != sema::Mutability::Pure))
      return true;
  }
  return false;
}

// `require` and `assert`. The reason is worked out whether or not the check fails, which only
// shows if it has effects.
InstId Lowering::check(NodeId id, Builtin cause) {
  const NodeId condition = ast_.child(id, 1);
  const NodeId reason = ast_.child(id, 2);
  const Label passed = out_.label();
  const Label failed = out_.label();
  if (reason && has_effects(reason)) {
    const InstId holds = value_as(condition, Types::kBool);
    const InstId given = value(reason);
    out_.branch(holds, passed, failed, condition);
    out_.place(failed, id);
    out_.emit({.op = Op::Revert, .builtin = cause, .node = id}, {given});
  } else {
    test(condition, passed, failed);
    out_.place(failed, id);
    revert(id, cause, reason);
  }
  out_.place(passed, id);
  return unknown(id, Types::kNothing);
}

}  // namespace solassay::ir
