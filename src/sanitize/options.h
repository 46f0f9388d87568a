#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/names.h"

namespace solassay::sanitize {

// Each level does all that the one before it does.
enum class Level : std::uint8_t { None, Comments, Contracts, Full, Misleading };
inline constexpr Names<Level, 5> kLevels{"sanitising level",
                                         {"none", "comments", "contracts", "full", "misleading"}};

enum class Tone : std::uint8_t { Reassuring, Alarming };

// By the old ones.
using NewNames = std::map<std::string, std::string, std::less<>>;

struct Options {
  Level level = Level::None;
  std::uint64_t seed = 0;
  Tone tone = Tone::Reassuring;  // Read at `Misleading` only.
};

}  // namespace solassay::sanitize
