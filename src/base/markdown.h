#pragma once

#include <string>
#include <string_view>

namespace solassay {

// Untrusted text, which Markdown then shows as it is.
std::string markdown_text(std::string_view raw);

}  // namespace solassay
