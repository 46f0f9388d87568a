#pragma once

#include <cstdint>
#include <string_view>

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

struct Token {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  TokenKind kind = TokenKind::End;

  [[nodiscard]] std::uint32_t end() const { return offset + length; }
  [[nodiscard]] std::string_view text(std::string_view source) const {
    return source.substr(offset, length);
  }
  [[nodiscard]] bool is_comment() const {
    return kind == TokenKind::LineComment || kind == TokenKind::BlockComment;
  }
};
static_assert(sizeof(Token) == 12);

}  // namespace solassay::syntax
