#pragma once

#include <cstdint>
#include <string_view>

#include "solidity/syntax/keyword.h"

namespace solassay::syntax {

enum class TokenKind : std::uint8_t {
  Word,  // An identifier or a keyword: which, depends on the dialect and the place.
  Number,
  String,
  UnicodeString,
  HexString,
  LineComment,
  BlockComment,
  PragmaText,  // All between `pragma` and `;`, but for comments.

  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Semicolon,
  Comma,
  Dot,
  Question,
  Colon,
  ColonEqual,
  Arrow,
  FatArrow,
  Equal,
  EqualEqual,
  Bang,
  BangEqual,
  Less,
  LessEqual,
  LessLess,
  LessLessEqual,
  Greater,
  GreaterEqual,
  GreaterGreater,
  GreaterGreaterEqual,
  GreaterGreaterGreater,
  GreaterGreaterGreaterEqual,
  Plus,
  PlusPlus,
  PlusEqual,
  Minus,
  MinusMinus,
  MinusEqual,
  Star,
  StarStar,
  StarEqual,
  Slash,
  SlashEqual,
  Percent,
  PercentEqual,
  Amp,
  AmpAmp,
  AmpEqual,
  Pipe,
  PipePipe,
  PipeEqual,
  Caret,
  CaretEqual,
  Tilde,

  UnclosedString,
  UnclosedComment,
  Stray,  // A byte that starts no token.
  End,
};

// How a punctuation token is written.
std::string_view spelling(TokenKind kind);

// The operator of a compound assignment, such as `+` for `+=`; `End` for any other token.
constexpr TokenKind compounded(TokenKind kind) {
  using enum TokenKind;
  // clang-format off
  switch (kind) {
    case PlusEqual: return Plus;
    case MinusEqual: return Minus;
    case StarEqual: return Star;
    case SlashEqual: return Slash;
    case PercentEqual: return Percent;
    case AmpEqual: return Amp;
    case PipeEqual: return Pipe;
    case CaretEqual: return Caret;
    case LessLessEqual: return LessLess;
    case GreaterGreaterEqual: return GreaterGreater;
    case GreaterGreaterGreaterEqual: return GreaterGreaterGreater;
    default: return End;
  }
  // clang-format on
}

struct Token {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  TokenKind kind = TokenKind::End;
  Keyword keyword = Keyword::None;  // Only `lex_code` sets it.

  [[nodiscard]] std::uint32_t end() const { return offset + length; }
  [[nodiscard]] std::string_view text(std::string_view source) const {
    return source.substr(offset, length);
  }
  [[nodiscard]] bool is_string() const {
    return kind >= TokenKind::String && kind <= TokenKind::HexString;
  }
  [[nodiscard]] bool is_comment() const {
    return kind == TokenKind::LineComment || kind == TokenKind::BlockComment;
  }
};
static_assert(sizeof(Token) == 12);

}  // namespace solassay::syntax
