#include "solidity/sema/arithmetic.h"

#include "base/limits.h"

namespace solassay::sema {
namespace {

using T = syntax::TokenKind;

Number truth(bool value) { return Number(value ? 1 : 0); }

std::optional<Number> shifted(const Number& value, const Number& by, bool is_left) {
  if (!value.is_integer() || !by.fits(256, false)) return std::nullopt;
  if (value.sign() == 0) return value;
  if (by > Number(limits::kConstantBits)) {
    return is_left ? std::nullopt : std::optional(Number(value.sign() < 0 ? -1 : 0));
  }
  const Number factor = Number::power_of_two(static_cast<std::size_t>(by.small().value_or(0)));
  // Clearing the low bits first rounds a negative value down.
  return is_left ? value * factor : (value & (Number() - factor)) / factor;
}

std::optional<Number> unbounded(syntax::TokenKind op, const Number& a, const Number& b) {
  if ((op == T::Slash || op == T::Percent) && b.sign() == 0) return std::nullopt;
  // clang-format off
  switch (op) {
    case T::Plus: return a + b;
    case T::Minus: return a - b;
    case T::Star: return a * b;
    case T::Slash: return a / b;
    case T::Percent: return a - ((a / b).truncated() * b);
    case T::StarStar: return a.power(b);
    case T::Amp: case T::AmpAmp: return a & b;
    case T::Pipe: case T::PipePipe: return a | b;
    case T::Caret: return a ^ b;
    case T::LessLess: case T::GreaterGreater: return shifted(a, b, op == T::LessLess);
    case T::EqualEqual: return truth(a == b);
    case T::BangEqual: return truth(a != b);
    case T::Less: return truth(a < b);
    case T::LessEqual: return truth(a <= b);
    case T::Greater: return truth(a > b);
    case T::GreaterEqual: return truth(a >= b);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

bool is_comparison(syntax::TokenKind op) {
  return op == T::EqualEqual || op == T::BangEqual || op == T::Less || op == T::LessEqual ||
         op == T::Greater || op == T::GreaterEqual;
}

bool is_shift(syntax::TokenKind op) {
  return op == T::LessLess || op == T::GreaterGreater || op == T::GreaterGreaterGreater;
}

std::optional<Number> evaluate(syntax::TokenKind op, const Number& a, const Number& b) {
  std::optional<Number> result = unbounded(op, a, b);
  if (result && result->bits() > limits::kConstantBits) result.reset();
  return result;
}

std::optional<Number> evaluate(syntax::TokenKind op, const Number& operand) {
  // clang-format off
  switch (op) {
    case T::Plus: return operand;
    case T::Minus: return Number() - operand;
    case T::Tilde: return Number(-1) - operand;
    case T::Bang: return truth(operand.sign() == 0);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace solassay::sema
