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
    // solc reads tokens, and so takes `0.6 .12`.
    text = trim(text);
    if (i == 2 || !eat(text, ".")) break;
    text = trim(text);
  }
  return partial;
}

// One comparison of a range, such as `>=0.6` or `^0.8.20`.
class Bound {
 public:
  Bound(std::string_view op, const Partial& value)
      : value_(value),
        allows_older_(op == "<" || op == "<=" || op == "-"),
        allows_same_(op != "<" && op != ">"),
        allows_newer_(op == ">" || op == ">=" || op == "~" || op == "^") {
    if (op == "~" || op == "^") fixed_parts_ = op == "^" && value.version.parts[0] != 0 ? 1 : 2;
  }

  [[nodiscard]] bool allows(Version version) const {
    const auto order = value_.order(version, 3);
    if (std::is_eq(order)) return allows_same_;
    return std::is_lt(order) ? allows_older_
                             : allows_newer_ && std::is_eq(value_.order(version, fixed_parts_));
  }

 private:
  Partial value_;
  bool allows_older_;
  bool allows_same_;
  bool allows_newer_;
  std::size_t fixed_parts_ = 0;
};

// Alternatives, each of which is bounds that must all hold.
class Range {
 public:
  explicit Range(std::string_view text) {
    const std::string unquoted = replace_all(replace_all(text, "\"", ""), "'", "");
    for (const std::string& alternative : split(unquoted, "|")) add(alternative);
  }

  [[nodiscard]] bool allows(Version version) const {
    return std::ranges::any_of(alternatives_, [&](const std::vector<Bound>& bounds) {
      return std::ranges::all_of(bounds, [&](const Bound& bound) { return bound.allows(version); });
    });
  }

 private:
  void add(std::string_view text) {
    std::vector<Bound> bounds;
    while (!text.empty()) {
      std::string_view op = text.substr(0, text.find_first_not_of("<>=^~-"));
      text = trim(text.substr(op.size()));
      const auto value = eat_partial(text);
      if (!value) return;
      text = trim(text);
      if (text.starts_with('-')) op = ">=";  // `0.4.0 - 0.5.0`
      bounds.emplace_back(op, *value);
    }
    alternatives_.push_back(std::move(bounds));
  }

  std::vector<std::vector<Bound>> alternatives_;
};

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
  return version_ranges(source, lex(source));
}

std::vector<std::string> version_ranges(std::string_view source, std::span<const Token> tokens) {
  std::vector<std::string> ranges;
  std::string pragma;
  for (const Token& token : tokens) {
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

std::vector<Version> allowed_versions(const std::vector<std::string>& ranges) {
  const std::vector<Range> parsed(ranges.begin(), ranges.end());
  const auto allowed = [&](Version version) {
    return std::ranges::all_of(parsed, [&](const Range& range) { return range.allows(version); });
  };
  constexpr std::array<Version, 5> kLast = {
      {{{0, 8, 39}}, {{0, 7, 6}}, {{0, 6, 12}}, {{0, 5, 17}}, {{0, 4, 26}}}};
  std::vector<Version> versions;
  for (Version version : kLast) {
    while (version.parts[2] > 0 && !allowed(version)) --version.parts[2];
    if (allowed(version)) versions.push_back(version);
  }
  // A release of 0.8 that is newer than this program.
  for (Version version = kLast[0]; versions.empty() && version.parts[2] < 200; ++version.parts[2]) {
    if (allowed(version)) versions.push_back(version);
  }
  return versions;
}

bool range_allows(std::string_view range, Version version) { return Range(range).allows(version); }

}  // namespace solassay::syntax
