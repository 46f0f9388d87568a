#include "solidity/ir/lowering.h"
#include "solidity/sema/arithmetic.h"

namespace solassay::ir {

InstId Lowering::value(NodeId id) {
  const sema::Depth depth(depth_, kMostLoweringDepth);
  const TypeId type = program_.type_id(id);
  const sema::Meaning& meaning = program_[id];
  // `f().g.selector` is constant, but `f` still runs.
  if (meaning.builtin == Builtin::Selector && meaning.value && has_effects(id))
    value(ast_.child(id));
  if (meaning.value || ast_.kind(id) == NodeKind::String) {
    return out_.emit({.op = Op::Constant,
                      .type = type,
                      .node = id,
                      .declaration = meaning.target,
                      .number = meaning.value});
  }
  return compute(id);
}

InstId Lowering::compute(NodeId id) {
  const TypeId type = program_.type_id(id);
  const auto [first, second, third] = ast_.parts<3>(id);
  switch (ast_.kind(id)) {
    case NodeKind::Identifier:
    case NodeKind::Member:
      return name(id);
    case NodeKind::Index:
      return second && !types_[type].is(TypeKind::TypeName) ? load(place(id), id)
                                                            : unknown(id, type);
    case NodeKind::Slice:
      return out_.emit({.op = Op::Slice, .type = type, .node = id},
                       {value(first), second ? value_as(second, Types::kWord) : InstId{},
                        third ? value_as(third, Types::kWord) : InstId{}});
    case NodeKind::Call:
      return call(id);
    case NodeKind::CallOptions:
    case NodeKind::NamedArgument:
      return value(first);
    case NodeKind::Unary:
      return unary(id);
    case NodeKind::Delete: {
      const Target deleted = target(first);
      if (deleted.place) return out_.emit({.op = Op::Delete, .node = id}, {deleted.place});
      return write(deleted, zero(id, program_.type_id(first)), id);
    }
    case NodeKind::Binary:
      return binary(id);
    case NodeKind::Assign:
      return assignment(id);
    case NodeKind::Conditional:
      return choice(id);
    case NodeKind::Tuple:
      return ast_.children(id).size() == 1 && first ? value(first) : values(Op::Tuple, id);
    case NodeKind::ArrayLiteral:
      return values(Op::Aggregate, id);
    default:
      return unknown(id, type);
  }
}

InstId Lowering::values(Op op, NodeId id) {
  const TypeId type = program_.type_id(id);
  InstList parts;
  for (const NodeId part : ast_.children(id)) {
    const TypeId wanted =
        op == Op::Aggregate && types_[type].inner ? types_[type].inner : program_.type_id(part);
    parts.push_back(part ? value_as(part, wanted) : unknown(id, Types::kUnknown));
  }
  return out_.emit({.op = op, .type = type, .node = id}, parts);
}

InstId Lowering::name(NodeId id) {
  const TypeId type = program_.type_id(id);
  const NodeId declaration = program_.target(id);
  const NodeId object = ast_.child(id);
  if (program_[id].builtin != Builtin::None) return member_builtin(id);
  if (const VariableId variable = object ? VariableId{} : local(declaration))
    return out_.get(variable, id);
  if (const InstId found = place(id)) return load(found, id);
  if (!declaration) {
    return object ? out_.emit({.op = Op::Convert, .type = type, .node = id}, {value(object)})
                  : unknown(id, type);
  }
  Inst named{.op = Op::Named, .type = type, .node = id, .declaration = declaration};
  if (!object) named.dispatch = Dispatch::Virtual;
  if (program_.type(object).is(TypeKind::Super)) named.dispatch = Dispatch::Super;
  return program_.type(object).is(TypeKind::Contract) ? out_.emit(named, {value(object)})
                                                      : out_.emit(named);
}

InstId Lowering::member_builtin(NodeId id) {
  const NodeId object = ast_.child(id);
  Inst inst{.op = Op::Environment,
            .builtin = program_[id].builtin,
            .type = program_.type_id(id),
            .node = id};
  if (inst.builtin == Builtin::Length) return load(place(id), id);
  if (!object || program_.type(object).is(TypeKind::Magic)) return out_.emit(inst);
  inst.op = Op::Apply;
  return program_.type(object).kind >= TypeKind::TypeName ? out_.emit(inst)
                                                          : out_.emit(inst, {value(object)});
}

// None if the expression names no place.
InstId Lowering::place(NodeId id) {
  const auto [object, index] = ast_.parts<2>(id);
  const NodeId declaration = program_.target(id);
  const sema::Type& holder = program_.type(object);
  Inst inst{.type = program_.type_id(id), .node = id, .declaration = declaration};
  if (ast_.kind(id) == NodeKind::Index && index) {
    inst.op = Op::Element;
    return out_.emit(
        inst,
        {value(object), value_as(index, holder.is(TypeKind::Mapping) ? holder.key : Types::kWord)});
  }
  if (ast_.kind(id) == NodeKind::Call && program_[ast_.child(id)].builtin == Builtin::Push) {
    return push(id, ast_.child(ast_.child(id)));
  }
  if (ast_.kind(id) != NodeKind::Identifier && ast_.kind(id) != NodeKind::Member) return {};
  const bool is_field = holder.is(TypeKind::Struct) && ast_.kind(declaration) == NodeKind::Variable;
  if (is_field || program_[id].builtin == Builtin::Length) {
    inst.op = is_field ? Op::Field : Op::Length;
    return out_.emit(inst, {value(object)});
  }
  if (!declaration || !ast_.is_state_variable(declaration) || holder.is(TypeKind::Contract) ||
      ast_[declaration].mutability == sema::Mutability::Constant) {
    return {};
  }
  inst.op = Op::State;
  return out_.emit(inst);
}

InstId Lowering::load(InstId place, NodeId node) {
  const TypeId type = out_[place].type;
  return types_[type].is_reference()
             ? place
             : out_.emit({.op = Op::Load, .type = type, .node = node}, {place});
}

Lowering::Target Lowering::target(NodeId id) {
  id = ast_.unwrapped(id);
  if (ast_.kind(id) == NodeKind::Identifier) {
    if (const VariableId variable = local(program_.target(id))) return {.variable = variable};
  }
  if (const InstId found = place(id)) return {.place = found};
  // Such as a variable of a base that is missing: it may be anywhere in storage.
  const InstId slot = coerce(value(id), Types::kWord, id);
  return {.place = out_.emit({.op = Op::AtSlot, .type = program_.type_id(id), .node = id}, {slot})};
}

InstId Lowering::read(const Target& target, NodeId node) {
  return target.place ? load(target.place, node) : out_.get(target.variable, node);
}

InstId Lowering::write(const Target& target, InstId value, NodeId node) {
  if (target.variable) {
    value = coerce(value, out_.type_of(target.variable), node);
    out_.set(target.variable, value, node);
  } else if (target.place) {
    const TypeId type = out_[target.place].type;
    const bool copies = types_[type].is_reference();
    if (!copies) value = coerce(value, type, node);
    out_.emit({.op = Op::Store, .node = node}, {target.place, value});
    if (copies) return target.place;
  }
  return value;
}

InstId Lowering::assignment(NodeId id) {
  const auto [left, right] = ast_.parts<2>(id);
  const InstId given = value(right);
  if (ast_.kind(ast_.unwrapped(left)) == NodeKind::Tuple) {
    assign(left, given, id);
    return unknown(id, Types::kNothing);
  }
  const Target written = target(left);
  const TokenKind op = syntax::compounded(ast_[id].op);
  if (op == TokenKind::End) return write(written, given, id);
  return write(written, arithmetic(op, read(written, left), given, program_.type_id(left), id), id);
}

void Lowering::assign(NodeId left, InstId value, NodeId node) {
  const sema::Depth depth(depth_, kMostLoweringDepth);
  left = ast_.unwrapped(left);
  if (ast_.kind(left) != NodeKind::Tuple) {
    write(target(left), value, node);
    return;
  }
  const auto targets = ast_.children(left);
  const InstList given = spread(value, targets, node);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (targets[i]) assign(targets[i], given[i], node);
  }
}

InstId Lowering::unary(NodeId id) {
  const NodeId operand = ast_.child(id);
  const TokenKind op = ast_[id].op;
  const TypeId type = program_.type_id(id);
  if (program_.target(id)) return internal_call(id, id, types_[program_[id].detail]);
  if (op != TokenKind::PlusPlus && op != TokenKind::MinusMinus) {
    return out_.emit({.op = Op::Unary,
                      .token = op,
                      .is_checked = scope_.is_checked && op == TokenKind::Minus,
                      .type = type,
                      .node = id},
                     {value_as(operand, type)});
  }
  const Target written = target(operand);
  const InstId before = read(written, operand);
  const InstId one =
      out_.emit({.op = Op::Constant, .type = type, .node = id, .number = Types::kOne});
  const TokenKind step = op == TokenKind::PlusPlus ? TokenKind::Plus : TokenKind::Minus;
  const InstId after = write(written, arithmetic(step, before, one, type, id), id);
  return ast_[id].has(syntax::Flag::Postfix) ? before : after;
}

InstId Lowering::binary(NodeId id) {
  const TokenKind op = ast_[id].op;
  if (op == TokenKind::AmpAmp || op == TokenKind::PipePipe) return choice(id);
  if (program_.target(id)) return internal_call(id, id, types_[program_[id].detail]);
  const InstId left = value(ast_.child(id, 0));
  const InstId right = value(ast_.child(id, 1));
  return arithmetic(op, left, right, program_[id].detail ? program_[id].detail : Types::kUnknown,
                    id);
}

InstId Lowering::arithmetic(TokenKind op, InstId left, InstId right, TypeId operands, NodeId node) {
  using enum TokenKind;
  const bool may_overflow =
      op == Plus || op == Minus || op == Star || op == Slash || op == StarStar;
  left = coerce(left, operands, node);
  right = coerce(right, sema::is_shift(op) || op == StarStar ? Types::kWord : operands, node);
  return out_.emit({.op = Op::Binary,
                    .token = op,
                    .is_checked = scope_.is_checked && may_overflow,
                    .type = sema::is_comparison(op) ? Types::kBool : operands,
                    .node = node},
                   {left, right});
}

// `c ? a : b`, and `&&` or `||` where a value is wanted.
InstId Lowering::choice(NodeId id) {
  const bool is_logical = ast_.kind(id) == NodeKind::Binary;
  const TypeId type = is_logical ? Types::kBool : program_.type_id(id);
  const VariableId result = out_.declare(type);
  const std::array labels = {out_.label(), out_.label()};
  const Label after = out_.label();
  test(is_logical ? id : ast_.child(id), labels[0], labels[1]);
  for (std::size_t side = 0; side < 2; ++side) {
    out_.place(labels.at(side), id);
    const NumberId truth = side == 0 ? Types::kOne : Types::kZero;
    out_.set(result,
             is_logical ? out_.emit({.op = Op::Constant, .type = type, .node = id, .number = truth})
                        : value_as(ast_.child(id, side + 1), type),
             id);
    out_.jump(after, id);
  }
  out_.place(after, id);
  return out_.get(result, id);
}

}  // namespace solassay::ir
