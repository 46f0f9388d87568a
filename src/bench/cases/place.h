#pragma once

#include <set>
#include <string>
#include <vector>

#include "bench/cases/original.h"
#include "findings/line_range.h"

namespace solassay::bench {

// What one side has of a pair's `file` and `function`.
struct FoundPlace {
  std::vector<LineRange> lines;  // In the files' new names.
  std::set<std::string> files;
  std::set<std::string> functions;
  std::vector<std::string> others;  // The other functions there, if one that is named is not.
};

FoundPlace find_place(const Original& side, const Pair& pair);

// Refuses a file or function that neither side has, and a place of which the positive has nothing.
// A fix may add or remove some.
void check_place(const Pair& pair, const FoundPlace& positive, const FoundPlace& negative);

}  // namespace solassay::bench
