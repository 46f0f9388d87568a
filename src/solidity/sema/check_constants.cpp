#include <fmt/core.h>

#include "base/hash.h"
#include "base/limits.h"
#include "solidity/sema/abi.h"
#include "solidity/sema/arithmetic.h"
#include "solidity/sema/checker.h"

namespace solassay::sema {

TypeId Checker::constant_type(NodeId id, const std::optional<Number>& value) {
  if (value && value->bits() <= limits::kConstantBits) return types_.rational(*value);
  report(
      ast_[id].span, syntax::Problem::Limit,
      fmt::format("the constant is undefined, or past the limit of {} bits", limits::kConstantBits),
      "write a smaller number, and divide by no zero");
  return Types::kUnknown;
}

NumberId Checker::value_of(NodeId id) {
  if (!id) return {};
  const Type& type = type_of(id);
  if (meaning(id).is_folded || meaning(id).value || !may_write(id)) return meaning(id).value;
  meaning(id).is_folded = true;
  if (type.is(TypeKind::Rational)) return meaning(id).value = type.number;
  if (type.kind >= TypeKind::Function || type.is(TypeKind::Unknown) ||
      type.is(TypeKind::FixedPoint))
    return {};
  const Depth depth(depth_, limits::kNesting + 64);
  if (const std::optional<Number> value = fold(id)) meaning(id).value = types_.intern(*value);
  return meaning(id).value;
}

std::optional<Number> Checker::fold(NodeId id) {
  switch (ast_.kind(id)) {
    case NodeKind::Bool:
      return Number(ast_[id].keyword == syntax::Keyword::True ? 1 : 0);
    case NodeKind::EnumValue:
      return Number(index_.ordinals.at(id));
    case NodeKind::Variable:
      if (ast_[id].mutability != Mutability::Constant) return std::nullopt;
      return converted(ast_.child(id, 1), check(id));
    case NodeKind::Tuple:
    case NodeKind::NamedArgument:
      return converted(ast_.child(id), check(id));
    case NodeKind::Identifier:
    case NodeKind::Member:
      return fold_name(id);
    case NodeKind::Call:
      return fold_call(id);
    case NodeKind::Unary:
    case NodeKind::Binary:
      return meaning(id).target ? std::nullopt : fold_operator(id);
    default:
      return std::nullopt;
  }
}

// The constant expression as a value of another type. `bytesN` counts as an N-byte number.
std::optional<Number> Checker::converted(NodeId id, TypeId to) {
  const auto underlying = [&](TypeId type) -> const Type& {
    return types_[types_[type].is(TypeKind::ValueType) ? types_[type].inner : type];
  };
  const Type& from = underlying(check(id));
  const Type& target = underlying(to);
  if (from.is(TypeKind::StringLiteral) && target.is(TypeKind::FixedBytes)) {
    std::string bytes = types_.literal_text(check(id)).substr(0, 32);
    bytes.resize(target.bits / 8U);
    return Number::from_bytes(bytes);
  }
  const NumberId known = value_of(id);
  if (!known) return std::nullopt;
  const Number& value = types_[known];
  if (target.is(TypeKind::Bool)) return value;
  if (target.bits == 0 || !value.is_integer()) return std::nullopt;
  if (!from.is(TypeKind::FixedBytes) || !target.is(TypeKind::FixedBytes))
    return value.wrapped(target.bits, target.is_signed);
  return (value * Number::power_of_two(target.bits) / Number::power_of_two(from.bits)).truncated();
}

std::optional<Number> Checker::fold_name(NodeId id) {
  const Builtin builtin = meaning(id).builtin;
  if (builtin == Builtin::None) return converted(meaning(id).target, check(id));
  const Type& type = type_of(id);
  const Type& object = type_of(ast_.child(id));
  if (builtin == Builtin::Min || builtin == Builtin::Max) {
    const bool is_max = builtin == Builtin::Max;
    if (type.is(TypeKind::Enum))
      return Number(is_max ? std::ssize(ast_.children(type.declaration)) - 1 : 0);
    if (!type.is(TypeKind::Integer)) return std::nullopt;
    const Number span = Number::power_of_two(type.bits - (type.is_signed ? 1U : 0U));
    return is_max ? span - Number(1) : (type.is_signed ? Number() - span : Number());
  }
  if (builtin == Builtin::Selector && object.declaration) return selector(object.declaration);
  if (builtin != Builtin::InterfaceId || !types_[object.inner].is(TypeKind::Contract))
    return std::nullopt;
  Number combined;
  for (const NodeId member : ast_.members(types_[object.inner].declaration)) {
    if (!is_externally_visible(ast_, member) || !ast_.symbol(member)) continue;
    const std::optional<Number> one = selector(member);
    if (!one) return std::nullopt;
    combined = combined ^ *one;
  }
  return combined;
}

std::optional<Number> Checker::selector(NodeId declaration) {
  check(declaration);
  const auto signature = abi_signature(program_, declaration, [&](NodeId field) {
    file_.steps.take();
    return check(field);
  });
  if (!signature) return std::nullopt;
  file_.steps.take(signature->size());
  return Number::from_bytes(
      keccak256(*signature).substr(0, ast_.kind(declaration) == NodeKind::Event ? 32 : 4));
}

std::optional<Number> Checker::fold_call(NodeId id) {
  if (ast_.children(id).size() != 2) return std::nullopt;
  const Type& callee = type_of(ast_.child(id));
  const NodeId argument = ast_.child(id, 1);
  if (callee.is(TypeKind::TypeName) || callee.builtin == Builtin::Wrap ||
      callee.builtin == Builtin::Unwrap) {
    return converted(argument, check(id));
  }
  if (callee.builtin != Builtin::Keccak256 && callee.builtin != Builtin::Erc7201)
    return std::nullopt;
  NodeId literal = argument;
  if (ast_.kind(literal) == NodeKind::Call && ast_.child(literal, 1) &&
      type_of(ast_.child(literal)).is(TypeKind::TypeName) && type_of(literal).is(TypeKind::Bytes)) {
    literal = ast_.child(literal, 1);
  }
  if (const NodeId constant = meaning(literal).target;
      ast_.kind(constant) == NodeKind::Variable &&
      ast_[constant].mutability == Mutability::Constant) {
    literal = ast_.child(constant, 1);
  }
  if (!type_of(literal).is(TypeKind::StringLiteral)) return std::nullopt;
  file_.steps.take(types_.literal_text(check(literal)).size() / 16);
  Number hash = Number::from_bytes(keccak256(types_.literal_text(check(literal))));
  if (callee.builtin == Builtin::Keccak256) return hash;
  return Number::from_bytes(keccak256((hash - Number(1)).bytes(32))) & Number(-256);
}

std::optional<Number> Checker::fold_operator(NodeId id) {
  const syntax::TokenKind op = ast_[id].op;
  const auto [left, right] = ast_.parts<2>(id);
  if (!value_of(left) || (right && !value_of(right))) return std::nullopt;
  const TypeId operands = right ? meaning(id).detail : check(id);
  const bool keeps_right = is_shift(op) || op == syntax::TokenKind::StarStar;
  const std::optional<Number> a = converted(left, operands);
  const std::optional<Number> b =
      right ? converted(right, keeps_right ? Types::kWord : operands) : a;
  if (!a || !b) return std::nullopt;
  std::optional<Number> result = right ? evaluate(op, *a, *b) : evaluate(op, *a);
  const Type& type = type_of(id);
  if (!result || type.is(TypeKind::Bool)) return result;
  if (type.bits == 0) return std::nullopt;
  // An overflow reverts or wraps, by dialect and block, so it is left for the analyses to see.
  const bool wraps = is_shift(op) || op == syntax::TokenKind::Tilde;
  if (!wraps && !result->truncated().fits(type.bits, type.is_signed)) return std::nullopt;
  return result->truncated().wrapped(type.bits, type.is_signed);
}

}  // namespace solassay::sema
