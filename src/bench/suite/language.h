#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/file.h"
#include "base/text.h"

namespace solassay::bench {

enum class Language : std::uint8_t { Solidity, Vyper, Rust };

constexpr std::string_view name_of(Language language) {
  if (language == Language::Solidity) return "Solidity";
  return language == Language::Vyper ? "Vyper" : "Rust";
}

// By its extension; none for a file that is no source.
inline std::optional<Language> language_of(const fs::path& file) {
  const std::string extension = lower(file.extension().native());
  if (extension == ".sol") return Language::Solidity;
  if (extension == ".vy" || extension == ".vyi") return Language::Vyper;
  if (extension == ".rs") return Language::Rust;
  return std::nullopt;
}

}  // namespace solassay::bench
