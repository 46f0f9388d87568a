#include "solidity/sema/arithmetic.h"

#include "base/limits.h"

namespace solassay::sema {
namespace {

using syntax::TokenKind;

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
  if ((op == TokenKind::Slash || op == TokenKind::Percent) && b.sign() == 0) return std::nullopt;
  // clang-format off
  switch (op) {
    case TokenKind::Plus: return a + b;
    case TokenKind::Minus: return a - b;
    case TokenKind::Star: return a * b;
    case TokenKind::Slash: return a / b;
    case TokenKind::Percent: return a - ((a / b).truncated() * b);
    case TokenKind::StarStar: return a.power(b);
    case TokenKind::Amp: case TokenKind::AmpAmp: return a & b;
    case TokenKind::Pipe: case TokenKind::PipePipe: return a | b;
    case TokenKind::Caret: return a ^ b;
    case TokenKind::LessLess: case TokenKind::GreaterGreater: return shifted(a, b, op == TokenKind::LessLess);
    case TokenKind::EqualEqual: return truth(a == b);
    case TokenKind::BangEqual: return truth(a != b);
    case TokenKind::Less: return truth(a < b);
    case TokenKind::LessEqual: return truth(a <= b);
    case TokenKind::Greater: return truth(a > b);
    case TokenKind::GreaterEqual: return truth(a >= b);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

bool is_comparison(syntax::TokenKind op) {
  return op == TokenKind::EqualEqual || op == TokenKind::BangEqual || op == TokenKind::Less ||
         op == TokenKind::LessEqual || op == TokenKind::Greater || op == TokenKind::GreaterEqual;
}

bool is_shift(syntax::TokenKind op) {
  return op == TokenKind::LessLess || op == TokenKind::GreaterGreater ||
         op == TokenKind::GreaterGreaterGreater;
}

std::optional<Number> evaluate(syntax::TokenKind op, const Number& a, const Number& b) {
  std::optional<Number> result = unbounded(op, a, b);
  if (result && result->bits() > limits::kConstantBits) result.reset();
  return result;
}

std::optional<Number> evaluate(syntax::TokenKind op, const Number& operand) {
  // clang-format off
  switch (op) {
    case TokenKind::Plus: return operand;
    case TokenKind::Minus: return Number() - operand;
    case TokenKind::Tilde: return Number(-1) - operand;
    case TokenKind::Bang: return truth(operand.sign() == 0);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace solassay::sema
