#include <charconv>

#include "solidity/syntax/lexer.h"
#include "solidity/syntax/parse.h"

namespace solassay::syntax {
namespace {

// Takes that many hexadecimal digits off the front.
unsigned take_hex(std::string_view& text, std::size_t digits) {
  const std::string_view taken = text.substr(0, digits);
  unsigned value = 0;
  std::from_chars(taken.begin(), taken.end(), value, 16);
  text.remove_prefix(taken.size());
  return value;
}

void append_utf8(std::string& out, unsigned point) {
  const auto tail = [&](unsigned shift) {
    return static_cast<char>(0x80U | ((point >> shift) & 0x3FU));
  };
  if (point < 0x80) {
    out += static_cast<char>(point);
  } else if (point < 0x800) {
    out += {static_cast<char>(0xC0U | (point >> 6U)), tail(0)};
  } else {
    out += {static_cast<char>(0xE0U | (point >> 12U)), tail(6), tail(0)};
  }
}

void append_escape(std::string& out, std::string_view& text) {
  const char kind = text.front();
  text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  if (kind == 'x') {
    out += static_cast<char>(take_hex(text, 2));
  } else if (kind == 'u') {
    append_utf8(out, take_hex(text, 4));
  } else if (const std::size_t at = std::string_view("bfnrtv").find(kind);
             at != std::string_view::npos) {
    out += std::string_view("\b\f\n\r\t\v")[at];
  } else if (kind != '\n' && kind != '\r') {
    out += kind;
  }
}

void append_piece(std::string& out, std::string_view text, bool is_hex) {
  while (!text.empty()) {
    if (is_hex && text.front() != '_') {
      out += static_cast<char>(take_hex(text, 2));
      continue;
    }
    const char next = text.front();
    text.remove_prefix(1);
    if (is_hex) continue;
    if (next == '\\' && !text.empty()) {
      append_escape(out, text);
    } else {
      out += next;
    }
  }
}

}  // namespace

std::string string_value(std::string_view literals) {
  std::string value;
  for (const Token& token : lex(literals)) {
    if (!token.is_string()) continue;
    std::string_view text = token.text(literals);
    text.remove_prefix(text.find_first_of("\"'") + 1);
    text.remove_suffix(1);
    append_piece(value, text, token.kind == TokenKind::HexString);
  }
  return value;
}

}  // namespace solassay::syntax
