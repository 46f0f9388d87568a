#pragma once

#include <cstddef>
#include <string>
#include <vector>

// What the verdict's and the questions' sentences share.
namespace solassay::bench::score {

// `a, b and c`. Of more than `most`, the last are counted: `a, b and 4 more`.
std::string list_of(std::vector<std::string> names, std::size_t most);

// Two significant digits, or cents: `$0.0042`, `$12.50`.
std::string dollars(double amount);

// `0.03 s`, `12 s`.
std::string seconds_text(double seconds);

}  // namespace solassay::bench::score
