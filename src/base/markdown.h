#pragma once

#include <string>
#include <string_view>

namespace solassay {

// Untrusted text, which Markdown then shows as it is.
std::string markdown_text(std::string_view raw);
// The same, but what stands between backticks is code.
std::string markdown_prose(std::string_view text);

}  // namespace solassay
