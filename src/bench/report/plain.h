#pragma once

#include <string>

#include "bench/report/document.h"

namespace solassay::bench::report {

// Lines that fit a terminal, each with its end. All but the first are indented.
std::string wrapped(const std::string& text, std::size_t indent = 0);

std::string to_terminal(const Table& table);
std::string to_terminal(const Document& document);
std::string to_markdown(const Document& document);

}  // namespace solassay::bench::report
