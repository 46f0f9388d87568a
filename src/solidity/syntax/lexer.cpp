#include "solidity/syntax/lexer.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.h"

namespace solassay::syntax {
namespace {

using enum TokenKind;

// Eight bytes are tested at once, since a loop over them mispredicts the end of each token. A test
// sets the top bit of each byte that passes.
using Bytes = std::uint64_t;
static_assert(std::endian::native == std::endian::little);
constexpr Bytes kOnes = 0x0101010101010101U;
constexpr Bytes kTops = 0x80 * kOnes;

constexpr Bytes between(Bytes bytes, Bytes least, Bytes most) {
  const Bytes low = bytes & ~kTops;
  return (low + ((0x80 - least) * kOnes)) & ~(low + ((0x7F - most) * kOnes)) & ~bytes & kTops;
}
constexpr Bytes word_bytes(Bytes bytes) {
  return between(bytes | (0x20 * kOnes), 'a', 'z') | between(bytes, '0', '9') |
         between(bytes, '_', '_') | between(bytes, '$', '$');
}
constexpr Bytes space_bytes(Bytes bytes) {
  return between(bytes, ' ', ' ') | between(bytes, '\t', '\r');
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  Token next() {
    skip<space_bytes>();
    const std::size_t start = at_;
    const TokenKind kind = at_ < source_.size() ? scan() : End;
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_ - start), kind};
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }
  [[nodiscard]] bool at_comment() const {
    return peek() == '/' && (peek(1) == '/' || peek(1) == '*');
  }
  [[nodiscard]] bool at_quote() const { return peek() == '"' || peek() == '\''; }

  template <Bytes (*Test)(Bytes)>
  void skip() {
    std::size_t at = at_;
    for (std::size_t passed = 8; passed == 8; at += passed) {
      Bytes bytes = 0;
      if (at + 8 <= source_.size()) {
        std::memcpy(&bytes, &source_[at], 8);
      } else if (at < source_.size()) {
        std::memcpy(&bytes, &source_[at], source_.size() - at);
      }
      passed = static_cast<std::size_t>(std::countr_zero(Test(bytes) ^ kTops)) / 8;
    }
    at_ = at;
  }

  bool eat(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }

  TokenKind scan() {
    if (at_comment()) return comment();
    if (peek() == ';') in_pragma_ = false;
    if (in_pragma_) return pragma_text();
    if (starts_word(peek())) return word();
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (at_quote()) return string(String);
    return punctuation();
  }

  TokenKind comment() {
    if (peek(1) == '/') {
      if (line_end_ <= at_) line_end_ = std::min(source_.find('\n', at_), source_.size());
      at_ = std::min(source_.substr(0, line_end_).find('\r', at_), line_end_);
      return LineComment;
    }
    // Comments hold far fewer slashes than stars.
    std::size_t close = source_.find('/', at_ + 3);
    while (close != std::string_view::npos && source_[close - 1] != '*') {
      close = source_.find('/', close + 1);
    }
    at_ = close == std::string_view::npos ? source_.size() : close + 1;
    return close == std::string_view::npos ? UnclosedComment : BlockComment;
  }

  // `^0.8.0` is no sequence of ordinary tokens. A line ends the text, so that a missing `;` does
  // not swallow the contract.
  TokenKind pragma_text() {
    const std::size_t start = at_;
    while (at_ < source_.size() && peek() != ';' && peek() != '\n' && !at_comment()) ++at_;
    const std::string_view rest = trim(source_.substr(at_, 256));
    if (peek() == '\n' && !rest.empty() && starts_word(rest.front())) in_pragma_ = false;
    at_ = start + trim(source_.substr(start, at_ - start)).size();
    return PragmaText;
  }

  TokenKind word() {
    const std::size_t start = at_;
    skip<word_bytes>();
    const std::string_view text = source_.substr(start, at_ - start);
    if (at_quote() && text == "hex") return string(HexString);
    if (at_quote() && text == "unicode") return string(UnicodeString);
    in_pragma_ = text == "pragma";
    return Word;
  }

  void digits() {
    while (is_digit(peek()) || peek() == '_') ++at_;
  }

  TokenKind number() {
    if (peek() == '0' && to_lower(peek(1)) == 'x') {
      while (continues_word(peek())) ++at_;
      return Number;
    }
    digits();
    if (peek() == '.' && (is_digit(peek(1)) || (to_lower(peek(1)) == 'e' && is_digit(peek(2))))) {
      ++at_;
      digits();
    }
    // `1ether` is a number and a unit in 0.4.
    if (to_lower(peek()) == 'e' && (is_digit(peek(1)) || (peek(1) == '-' && is_digit(peek(2))))) {
      at_ += 2;
      digits();
    }
    return Number;
  }

  TokenKind string(TokenKind kind) {
    const char quote = source_[at_++];
    while (!eat(quote)) {
      if (at_ >= source_.size() || peek() == '\n' || peek() == '\r') return UnclosedString;
      if (eat('\\') && peek() == '\r' && peek(1) == '\n') ++at_;
      at_ = std::min(at_ + 1, source_.size());
    }
    return kind;
  }

  TokenKind or_assigning(TokenKind plain, TokenKind assigning) {
    return eat('=') ? assigning : plain;
  }

  TokenKind greater() {
    if (!eat('>')) return or_assigning(Greater, GreaterEqual);
    if (!eat('>')) return or_assigning(GreaterGreater, GreaterGreaterEqual);
    return or_assigning(GreaterGreaterGreater, GreaterGreaterGreaterEqual);
  }

  TokenKind punctuation() {
    // clang-format off
    switch (source_[at_++]) {
      case '(': return LeftParen;
      case ')': return RightParen;
      case '[': return LeftBracket;
      case ']': return RightBracket;
      case '{': return LeftBrace;
      case '}': return RightBrace;
      case ';': return Semicolon;
      case ',': return Comma;
      case '.': return Dot;
      case '?': return Question;
      case '~': return Tilde;
      case ':': return or_assigning(Colon, ColonEqual);
      case '!': return or_assigning(Bang, BangEqual);
      case '/': return or_assigning(Slash, SlashEqual);
      case '%': return or_assigning(Percent, PercentEqual);
      case '^': return or_assigning(Caret, CaretEqual);
      case '=': return eat('>') ? FatArrow : or_assigning(Equal, EqualEqual);
      case '+': return eat('+') ? PlusPlus : or_assigning(Plus, PlusEqual);
      case '*': return eat('*') ? StarStar : or_assigning(Star, StarEqual);
      case '&': return eat('&') ? AmpAmp : or_assigning(Amp, AmpEqual);
      case '|': return eat('|') ? PipePipe : or_assigning(Pipe, PipeEqual);
      case '<': return eat('<') ? or_assigning(LessLess, LessLessEqual) : or_assigning(Less, LessEqual);
      case '>': return greater();
      case '-':
        if (eat('>')) return Arrow;
        return eat('-') ? MinusMinus : or_assigning(Minus, MinusEqual);
      default: return Stray;
    }
    // clang-format on
  }

  std::string_view source_;
  std::size_t at_ = 0;
  std::size_t line_end_ = 0;  // Kept, so that a file with only CR is not searched for each comment.
  bool in_pragma_ = false;
};

}  // namespace

std::vector<Token> lex(std::string_view source) {
  std::vector<Token> tokens;
  tokens.reserve(source.size() / 6);
  Lexer lexer(source);
  while (tokens.empty() || tokens.back().kind != End) tokens.push_back(lexer.next());
  return tokens;
}

[[gnu::flatten]] std::vector<Token> lex_code(std::string_view source, std::size_t most) {
  std::vector<Token> tokens;
  tokens.reserve(std::min(most, source.size() / 4) + 1);
  Lexer lexer(source);
  for (Token token = lexer.next(); token.kind != End && tokens.size() < most;
       token = lexer.next()) {
    if (token.kind == Word) token.keyword = find_keyword(token.text(source));
    if (!token.is_comment()) tokens.push_back(token);
  }
  tokens.push_back({.offset = static_cast<std::uint32_t>(source.size())});
  return tokens;
}

std::vector<Token> lex_strictly(const TextFile& file) {
  std::vector<Token> tokens = lex(file.text);
  for (const Token& token : tokens) {
    const auto fail = [&](const std::string& problem, const std::string& remedy) {
      throw Error({file.name, line_at(file.text, token.offset)}, problem, remedy);
    };
    if (token.kind == UnclosedString) fail("the string is not closed", "add its closing quote");
    if (token.kind == UnclosedComment) fail("the comment is not closed", "add `*/`");
    if (token.kind == Stray) {
      fail("`" + printable(token.text(file.text)) + "` cannot stand in Solidity code",
           "remove it, or put it in a comment or a string");
    }
  }
  return tokens;
}

std::string without_comments(std::string_view source) {
  std::string out;
  std::size_t done = 0;
  for (const Token& token : lex(source)) {
    if (!token.is_comment()) continue;
    out.append(source.substr(done, token.offset - done)).push_back(' ');
    out.append(static_cast<std::size_t>(std::ranges::count(token.text(source), '\n')), '\n');
    done = token.end();
  }
  return out.append(source.substr(done));
}

std::size_t line_at(std::string_view source, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(source.substr(0, offset), '\n'));
}

}  // namespace solassay::syntax
