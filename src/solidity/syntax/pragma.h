#pragma once

#include <array>
#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solidity/syntax/token.h"

namespace solassay::syntax {

struct Version {
  std::array<unsigned, 3> parts{};

  // The first `X.Y.Z` in the text.
  static std::optional<Version> find_in(std::string_view text);
  [[nodiscard]] std::string text() const;
  // The breaking series: 8 for 0.8.20.
  [[nodiscard]] unsigned series() const { return parts[1]; }
  [[nodiscard]] bool since(unsigned series, unsigned patch = 0) const {
    return parts >= std::array{0U, series, patch};
  }
  friend auto operator<=>(const Version&, const Version&) = default;
};

// The range of each `pragma solidity` in the source, such as `^0.8.0`.
std::vector<std::string> version_ranges(std::string_view source);

// The same, from tokens that are already at hand.
std::vector<std::string> version_ranges(std::string_view source, std::span<const Token> tokens);

// For each breaking series from 0.4 to 0.8, newest first, its last release that all ranges allow.
std::vector<Version> allowed_versions(const std::vector<std::string>& ranges);

// Whether solc at `version` accepts the range. It accepts none that is malformed.
bool range_allows(std::string_view range, Version version);

}  // namespace solassay::syntax
