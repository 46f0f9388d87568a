#include "solidity/syntax/pragma.h"

#include <fmt/core.h>
#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "solidity/syntax/lexer.h"

namespace solassay::syntax {
namespace {

// A version of which only the first `given` parts were written, as in `0.8` or `0.8.x`.
struct Partial {
  Version version;
  std::size_t given = 0;

  [[nodiscard]] std::strong_ordering order(Version other, std::size_t parts) const {
    for (std::size_t i = 0; i < std::min(parts, given); ++i) {
      if (other.parts.at(i) != version.parts.at(i))
        return other.parts.at(i) <=> version.parts.at(i);
    }
    return std::strong_ordering::equal;
  }
};

bool eat(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<Partial> eat_partial(std::string_view& text) {
  Partial partial;
  for (std::size_t i = 0; i < 3; ++i) {
    if (!eat(text, "*") && !eat(text, "x") && !eat(text, "X")) {
      const auto [end, fault] =
          std::from_chars(text.begin(), text.end(), partial.version.parts.at(i));
      if (fault != std::errc{}) return std::nullopt;
      text = {end, text.end()};
      if (partial.given == i) ++partial.given;
    }
    if (i == 2 || !eat(text, ".")) break;
  }
  return partial;
}

bool satisfies(Version version, std::string_view op, const Partial& bound) {
  const auto order = bound.order(version, 3);
  if (op == ">=") return std::is_gteq(order);
  if (op == "<=" || op == "-") return std::is_lteq(order);
  if (op == ">") return std::is_gt(order);
  if (op == "<") return std::is_lt(order);
  if (op == "~" || op == "^") {
    const std::size_t fixed = op == "^" && bound.version.parts[0] != 0 ? 1 : 2;
    return std::is_gteq(order) && std::is_eq(bound.order(version, fixed));
  }
  return std::is_eq(order);
}

bool all_allow(std::string_view text, Version version) {
  while (!text.empty()) {
    std::string_view op = text.substr(0, text.find_first_not_of("<>=^~-"));
    text = trim(text.substr(op.size()));
    const auto bound = eat_partial(text);
    if (!bound) return false;
    text = trim(text);
    if (text.starts_with('-')) op = ">=";  // `0.4.0 - 0.5.0`
    if (!satisfies(version, op, *bound)) return false;
  }
  return true;
}

}  // namespace

std::optional<Version> Version::find_in(std::string_view text) {
  while (!text.empty()) {
    std::string_view rest = text;
    const auto partial = eat_partial(rest);
    if (partial && partial->given == 3) return partial->version;
    text.remove_prefix(1);
  }
  return std::nullopt;
}

std::string Version::text() const { return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]); }

std::vector<std::string> version_ranges(std::string_view source) {
  std::vector<std::string> ranges;
  std::string pragma;
  for (const Token& token : lex(source)) {
    if (token.kind == TokenKind::PragmaText) {
      pragma.append(token.text(source)) += ' ';
    } else if (!token.is_comment() && !pragma.empty()) {
      std::string_view rest = pragma;
      if (eat(rest, "solidity")) ranges.emplace_back(trim(rest));
      pragma.clear();
    }
  }
  return ranges;
}

bool range_allows(std::string_view range, Version version) {
  const std::string unquoted = replace_all(replace_all(range, "\"", ""), "'", "");
  return std::ranges::any_of(split(unquoted, "|"), [&](const std::string& alternative) {
    return all_allow(alternative, version);
  });
}

}  // namespace solassay::syntax
