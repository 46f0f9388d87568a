#pragma once

#include <string_view>

#include "base/json.h"

namespace solassay::llm {

// The last JSON object with the member `key` in a reply's text, looking past reasoning, code fences
// and prose. Null if there is none. A draft inside reasoning tags is never the answer.
Json recover_json(std::string_view text, std::string_view key);

}  // namespace solassay::llm
