#pragma once

#include <optional>

#include "solidity/sema/number.h"
#include "solidity/syntax/token.h"

namespace solassay::sema {

bool is_comparison(syntax::TokenKind op);
bool is_shift(syntax::TokenKind op);

// The exact result, where `true` is 1. None if it is undefined or past the limit on constants.
std::optional<Number> evaluate(syntax::TokenKind op, const Number& a, const Number& b);
std::optional<Number> evaluate(syntax::TokenKind op, const Number& operand);

}  // namespace solassay::sema
