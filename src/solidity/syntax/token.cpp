#include "solidity/syntax/token.h"

#include <array>

namespace solassay::syntax {

std::string_view spelling(TokenKind kind) {
  // clang-format off
  static constexpr auto kSpellings = std::to_array<std::string_view>({
      "(", ")", "[", "]", "{", "}", ";", ",", ".", "?", ":", ":=", "->", "=>", "=", "==", "!", "!=",
      "<", "<=", "<<", "<<=", ">", ">=", ">>", ">>=", ">>>", ">>>=", "+", "++", "+=", "-", "--",
      "-=", "*", "**", "*=", "/", "/=", "%", "%=", "&", "&&", "&=", "|", "||", "|=", "^", "^=", "~"});
  // clang-format on
  constexpr auto kFirst = static_cast<std::size_t>(TokenKind::LeftParen);
  static_assert(kFirst + kSpellings.size() == static_cast<std::size_t>(TokenKind::Tilde) + 1);
  const bool is_punctuation = kind >= TokenKind::LeftParen && kind <= TokenKind::Tilde;
  return is_punctuation ? kSpellings.at(static_cast<std::size_t>(kind) - kFirst) : "";
}

}  // namespace solassay::syntax
