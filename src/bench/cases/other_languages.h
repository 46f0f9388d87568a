#pragma once

#include <set>
#include <string>
#include <vector>

#include "bench/cases/functions.h"

// The little that is read of Vyper and Rust.
namespace solassay::bench {

// Also without Vyper's docstrings, but with its pragmas. Every line is where it was.
std::string without_other_comments(Language language, std::string_view text);

// Those outside comments and strings.
std::set<std::string> words_of_code(Language language, std::string_view text);

std::vector<FunctionLines> functions_of_other(Language language, std::string_view text);

}  // namespace solassay::bench
