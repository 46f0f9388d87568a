#include "sanitize/strings.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "sanitize/invent.h"
#include "solidity/syntax/builtins.h"
#include "solidity/syntax/lexer.h"

namespace solassay::sanitize {
namespace {

std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, syntax::continues_word)};
}

// The length of the escape sequence that starts the text, or 0.
std::size_t escape_length(std::string_view text) {
  if (!text.starts_with('\\')) return 0;
  if (text.starts_with("\\x")) return 4;
  if (text.starts_with("\\u")) return 6;
  return text.starts_with("\\\r\n") ? 3 : 2;
}

std::size_t count_letters(std::string_view body) {
  std::size_t letters = 0;
  for (std::size_t i = 0; i < body.size();
       i += std::max<std::size_t>(1, escape_length(body.substr(i)))) {
    if (is_letter(body[i]) || static_cast<unsigned char>(body[i]) > 0x7F) ++letters;
  }
  return letters;
}

// Strings that code computes with, and that say nothing about it.
bool is_data(std::string_view body) {
  if (count_letters(body) < 2 || body.starts_with("\\x19")) return true;  // EIP-191 prefixes.
  if (contains(body, " ")) return false;
  const bool hexadecimal = body.starts_with("0x") &&
                           body.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string::npos;
  const bool alphabet =
      body.size() >= 16 && std::set(body.begin(), body.end()).size() == body.size();
  // `eip1967.proxy.admin` and `ERC777TokensRecipient` are keys that other contracts share.
  const bool standard_key = body.starts_with("eip1967.") || body.starts_with("ERC777Token") ||
                            body == "ERC20Token" || body == "ERC3156FlashBorrower.onFlashLoan";
  return hexadecimal || alphabet || standard_key;
}

}  // namespace

bool StringRewriter::is_signature(std::string_view body) const {
  const std::string_view name = leading_word(body);
  const std::string_view rest = body.substr(name.size());
  if (name.empty() || !rest.starts_with('(') || !rest.ends_with(')')) return false;
  const bool plain = std::ranges::all_of(
      rest, [](char c) { return syntax::continues_word(c) || contains("()[], .", {&c, 1}); });
  const std::string_view type = leading_word(rest.substr(1));
  return plain && (type.empty() || syntax::is_elementary_type(type) ||
                   renaming_.declares_member(type) || renaming_.declares_member(name));
}

std::string StringRewriter::rename_words(std::string_view body, bool contracts_only) const {
  std::string out;
  while (!body.empty()) {
    const std::string_view word = leading_word(body);
    const auto piece = body.substr(0, std::max({word.size(), escape_length(body), std::size_t{1}}));
    const bool renames = !word.empty() && (!contracts_only || renaming_.declares_contract(word));
    out += renames ? renaming_.rename(word, Role::Name) : std::string(piece);
    body.remove_prefix(piece.size());
  }
  return out;
}

std::string StringRewriter::blur(std::string_view body) {
  // There are few texts of two letters, so the search for a free one can fail.
  for (unsigned attempt = 0; attempt < 256; ++attempt) {
    std::string out = invent_letters(body, options_.seed, attempt, body.size());
    for (std::size_t i = 8; i + 1 < out.size(); i += 8) out[i - 1] = ' ';
    for (std::size_t i = 0; i < body.size();) {
      const std::string_view escape = body.substr(i, escape_length(body.substr(i)));
      out.replace(i, escape.size(), escape);
      i += std::max<std::size_t>(1, escape.size());
    }
    if (originals_.try_emplace(out, body).first->second == body) return out;
  }
  return std::string(body);
}

std::string StringRewriter::text(std::string_view body) {
  if (options_.level < Level::Contracts) return std::string(body);
  if (is_signature(body)) {
    // The signature of a function declared elsewhere must go on naming that function.
    const std::string_view name = leading_word(body);
    return rename_words(body, /*contracts_only=*/!renaming_.declares_member(name) ||
                                  renaming_.rename(name, Role::Name) == name);
  }
  if (is_data(body)) return std::string(body);
  if (options_.level >= Level::Full) return blur(body);
  std::string renamed = rename_words(body, /*contracts_only=*/true);
  // A string of up to 32 bytes may be a `bytes32`, which a longer one would not compile as.
  if (body.size() <= 32 && renamed.size() > 32) return blur(body);
  return renamed;
}

}  // namespace solassay::sanitize
