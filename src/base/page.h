#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/json.h"

namespace solassay {

// Fills one of the bundled HTML templates. The strings of `page` are untrusted; `own` and the style
// sheet go in as they are.
std::string fill_page(std::string_view name, const Json& page,
                      const std::map<std::string, std::string>& own);

}  // namespace solassay
