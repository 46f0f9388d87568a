#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace solassay {

// The spellings of an enum whose values count up from zero.
template <class Enum, std::size_t N>
struct Names {
  std::string_view what;
  std::array<std::string_view, N> spellings;

  [[nodiscard]] std::string operator[](Enum value) const {
    return std::string(spellings.at(static_cast<std::size_t>(value)));
  }

  [[nodiscard]] std::optional<Enum> find(std::string_view text) const {
    const std::string wanted = lower(trim(text));
    for (std::size_t i = 0; i < N; ++i) {
      if (spellings.at(i) == wanted) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }

  [[nodiscard]] Enum parse(std::string_view text, const Location& where = {}) const {
    if (const auto value = find(text)) return *value;
    throw unknown_name(where, what, text, {spellings.begin(), spellings.end()});
  }
};

}  // namespace solassay
