#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/json.h"

namespace solassay {

// The pieces of a message, of which every second one is code. A template shows each with
// `{{>prose}}`.
Json pieces_of(std::string_view text);

// Fills the bundled template `NAME.html`, whose script is `NAME.js`. The strings of `page` are
// untrusted; `own` and the style sheet go in as they are.
std::string fill_page(std::string_view name, const Json& page,
                      const std::map<std::string, std::string>& own);

}  // namespace solassay
