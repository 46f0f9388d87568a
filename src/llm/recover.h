#pragma once

#include <string_view>
#include <vector>

#include "base/json.h"

namespace solassay::llm {

// The part of a reply that follows its reasoning tags. A draft inside them is never the answer.
std::string_view after_reasoning(std::string_view text);

// Each JSON object with the member `key` in a text, looking past code fences and prose. None if
// the last such object is broken.
std::vector<Json> recover_json(std::string_view text, std::string_view key);

}  // namespace solassay::llm
