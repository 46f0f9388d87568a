#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sanitize/options.h"

// New names and texts. Each depends only on the old one, the options and `attempt`, which callers
// raise to get past a collision.
namespace solassay::sanitize {

// Pronounceable letters, which a model reads and copies better than hexadecimal.
std::string invent_letters(std::string_view old, std::uint64_t seed, unsigned attempt,
                           std::size_t length);

// A name in the old one's style (`_x`, `Xy`, `X_Y`), so that style checks see no change.
std::string invent_name(std::string_view old, const Options& options, unsigned attempt);

// A name that misses `new_contract` as `old_function` missed `old_contract`.
std::string invent_near_miss(std::string_view old_function, std::string_view old_contract,
                             std::string new_contract, unsigned attempt);

}  // namespace solassay::sanitize
