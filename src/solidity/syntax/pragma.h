#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solassay::syntax {

struct Version {
  std::array<unsigned, 3> parts{};

  // The first `X.Y.Z` in the text.
  static std::optional<Version> find_in(std::string_view text);
  [[nodiscard]] std::string text() const;
  friend auto operator<=>(const Version&, const Version&) = default;
};

// The range of each `pragma solidity` in the source, such as `^0.8.0`.
std::vector<std::string> version_ranges(std::string_view source);

// Whether solc at `version` accepts the range. It accepts none that is malformed.
bool range_allows(std::string_view range, Version version);

}  // namespace solassay::syntax
