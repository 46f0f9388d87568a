#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "base/text.h"
#include "solidity/syntax/token.h"

namespace solassay::syntax {

constexpr bool starts_word(char c) { return is_letter(c) || c == '_' || c == '$'; }
constexpr bool continues_word(char c) { return starts_word(c) || is_digit(c); }

// The tokens of Solidity and Yul in any version, comments included, then one `End`. Only white
// space lies between them. Bad text becomes an error token. The source must be under 4 GiB.
std::vector<Token> lex(std::string_view source);

// Without the comments, and with each word's keyword. It ends early after `most` tokens.
std::vector<Token> lex_code(std::string_view source, std::size_t most);

// As `lex`, but the first error token is an error with its file and line.
std::vector<Token> lex_strictly(const TextFile& file);

// The text with a space for each comment. Every line is where it was.
std::string without_comments(std::string_view source);

std::size_t line_at(std::string_view source, std::size_t offset);

}  // namespace solassay::syntax
