#include "base/utf8.h"

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace solassay {

std::string as_utf8(std::string_view text) { return string_of(parse_json(to_text(text))); }

}  // namespace solassay
