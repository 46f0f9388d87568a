#pragma once

#include <cstdint>

#include "base/names.h"

namespace solassay::sanitize {

// Each level does all that the one before it does.
enum class Level : std::uint8_t { None, Comments, Contracts, Full, Misleading };
inline constexpr Names<Level, 5> kLevels{"sanitising level",
                                         {"none", "comments", "contracts", "full", "misleading"}};

enum class Tone : std::uint8_t { Reassuring, Alarming };

struct Options {
  Level level = Level::None;
  std::uint64_t seed = 0;
  Tone tone = Tone::Reassuring;  // Read at `Misleading` only.
  // A model must not see file names; a compiler must.
  bool hide_import_paths = false;
};

}  // namespace solassay::sanitize
