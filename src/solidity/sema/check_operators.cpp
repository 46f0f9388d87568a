#include <algorithm>

#include "solidity/sema/arithmetic.h"
#include "solidity/sema/checker.h"

namespace solassay::sema {

using syntax::TokenKind;

namespace {

// Whether a function of the first kind can stand for one of the second.
bool promises(Mutability given, Mutability wanted) {
  return given == wanted || wanted == Mutability::NonPayable ||
         (given == Mutability::Pure && wanted == Mutability::View);
}

}  // namespace

TypeId Checker::unary(NodeId id) {
  const TypeId operand = check(ast_.child(id));
  const Type& type = types_[operand];
  if (type.is(TypeKind::ValueType)) return user_operator(id, operand);
  if (ast_[id].op == TokenKind::Bang) return Types::kBool;
  return type.is(TypeKind::Rational) ? constant_type(id, evaluate(ast_[id].op, types_[type.number]))
                                     : operand;
}

TypeId Checker::binary(NodeId id) {
  const TokenKind op = ast_[id].op;
  const TypeId left = check(ast_.child(id, 0));
  const TypeId right = check(ast_.child(id, 1));
  if (op == TokenKind::AmpAmp || op == TokenKind::PipePipe)
    return meaning(id).detail = Types::kBool;
  if (types_[left].is(TypeKind::ValueType)) return user_operator(id, left);
  if (types_[left].is(TypeKind::Rational) && types_[right].is(TypeKind::Rational) &&
      !is_comparison(op)) {
    file_.steps.take(types_[types_[left].number].bits() / 16);
    return constant_type(id,
                         evaluate(op, types_[types_[left].number], types_[types_[right].number]));
  }
  meaning(id).detail = operand_type(id, left, right);
  return is_comparison(op) ? Types::kBool : meaning(id).detail;
}

TypeId Checker::operand_type(NodeId id, TypeId left, TypeId right) {
  const bool is_power = ast_[id].op == TokenKind::StarStar;
  if (!is_power && !is_shift(ast_[id].op)) return common(left, right);
  if (!types_[left].is(TypeKind::Rational))
    return is_power && !since(id, 6) ? common(left, right) : left;
  // Before 0.7, `2 ** x` and `1 << x` could be as narrow as `x`.
  return since(id, 7) ? Types::integer(256, types_[types_[left].number].sign() < 0)
                      : common(left, right);
}

TypeId Checker::user_operator(NodeId id, TypeId operand) {
  for (const NodeId directive : directives_for(id, operand)) {
    for (const NodeId entry : ast_.children(ast_.child(directive))) {
      file_.steps.take();
      if (ast_[entry].op != ast_[id].op) continue;
      const Type& function = type_of(ast_.child(entry));
      if (types_.components(function.key).size() != ast_.children(id).size()) continue;
      meaning(id).target = function.declaration;
      meaning(id).detail = check(ast_.child(entry));
      return single(function.inner);
    }
  }
  return Types::kUnknown;
}

TypeId Checker::common(TypeId a, TypeId b) {
  // With one side unknown, the other is the best guess; a literal says too little.
  if (types_[a].is(TypeKind::Unknown)) std::swap(a, b);
  if (types_[b].is(TypeKind::Unknown))
    return types_[a].is(TypeKind::Rational) ? Types::kUnknown : types_.mobile(a);
  if (const TypeId first = types_.mobile(a); converts(b, first)) return first;
  const TypeId second = types_.mobile(b);
  return converts(a, second) ? second : Types::kUnknown;
}

// Whether the conversion is implicit, in the dialect of the node that is being checked.
bool Checker::converts(TypeId from, TypeId to) {
  const Type& a = types_[from];
  const Type& b = types_[to];
  file_.steps.take();
  if (from == to || a.is(TypeKind::Unknown) || b.is(TypeKind::Unknown)) return true;
  const bool to_old_address = b.is(TypeKind::Address) && !since(current_, 5);
  switch (a.kind) {
    case TypeKind::Integer:
      if (to_old_address) return !a.is_signed && a.bits <= 160;
      if (!b.is(TypeKind::Integer)) return b.is(TypeKind::FixedPoint);
      return a.is_signed == b.is_signed ? a.bits <= b.bits
                                        : b.is_signed && a.bits < b.bits && !since(current_, 8, 1);
    case TypeKind::FixedPoint:
    case TypeKind::FixedBytes:
      return a.kind == b.kind && a.bits <= b.bits;
    case TypeKind::Address:
      return to == Types::kAddress;
    case TypeKind::Contract:
      return to_old_address ||
             (b.is(TypeKind::Contract) && inheritance_.derives(a.declaration, b.declaration));
    case TypeKind::Rational: {
      const Number& value = types_[a.number];
      if (b.is(TypeKind::Integer) || to_old_address) return value.fits(b.bits, b.is_signed);
      if (!b.is(TypeKind::FixedBytes)) return b.is(TypeKind::FixedPoint);
      return value.sign() == 0 || a.bits == b.bits ||
             (!since(current_, 5) && value.fits(b.bits, false));
    }
    case TypeKind::StringLiteral:
      if (b.is(TypeKind::FixedBytes)) return types_.literal_text(from).size() * 8 <= b.bits;
      return (b.is(TypeKind::String) || b.is(TypeKind::Bytes)) && !b.is_pointer &&
             b.location != DataLocation::Calldata;
    case TypeKind::Function:
      return b.is(TypeKind::Function) && a.calling == b.calling &&
             in_memory(a.key) == in_memory(b.key) && in_memory(a.inner) == in_memory(b.inner) &&
             promises(a.mutability, b.mutability);
    case TypeKind::Tuple:
      return std::ranges::equal(types_.components(from), types_.components(to),
                                [&](TypeId x, TypeId y) { return converts(x, y); });
    default:
      return a.is_reference() && reference_converts(a.is(TypeKind::Slice) ? a.inner : from, to);
  }
}

bool Checker::reference_converts(TypeId from, TypeId to) {
  const Type& target = types_[to];
  const bool cannot_copy = target.is_pointer || target.location == DataLocation::Calldata;
  if (cannot_copy && types_[from].location != target.location) return false;
  return types_.located(from, DataLocation::Memory) == types_.located(to, DataLocation::Memory);
}

}  // namespace solassay::sema
