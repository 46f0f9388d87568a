#pragma once

#include <string>
#include <string_view>

namespace solassay {

// The text with U+FFFD for each byte that is not UTF-8.
std::string as_utf8(std::string_view text);

inline bool is_utf8(std::string_view text) { return as_utf8(text) == text; }

}  // namespace solassay
