#pragma once

#include <string>

#include "bench/report/document.h"

namespace solassay::bench::report {

std::string to_terminal(const Table& table);
std::string to_terminal(const Document& document);
std::string to_markdown(const Document& document);

}  // namespace solassay::bench::report
