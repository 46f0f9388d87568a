#pragma once

#include <string>

#include "report/document.h"

namespace solassay::report {

// Untrusted text, which Markdown then shows as it is.
std::string markdown_text(std::string_view raw);

std::string to_terminal(const Table& table);
std::string to_terminal(const Document& document);
std::string to_markdown(const Document& document);

}  // namespace solassay::report
