#pragma once

#include <string_view>

namespace solassay {

// From 0 to 1: the cosine of two texts' sets of word stems, without the words that any finding has.
double likeness(std::string_view first, std::string_view second);

}  // namespace solassay
