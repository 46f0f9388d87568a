#include "bench/cases/place.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/cases/functions.h"

namespace solassay::bench {
namespace {

void add_functions(const Original& side, const CaseFile& file, const Pair& pair,
                   FoundPlace& found) {
  for (const FunctionLines& function : functions_of(side.code.language, *file.text)) {
    found.others.push_back(function.name);
    for (const std::string& name : pair.functions) {
      if (!function.is_named(name)) continue;
      found.functions.insert(name);
      found.lines.push_back({file.name, function.first, function.last});
    }
  }
}

}  // namespace

FoundPlace find_place(const Original& side, const Pair& pair) {
  FoundPlace found;
  // A side that is a file is its own place.
  if (!side.is_folder) found.files.insert(pair.files.begin(), pair.files.end());
  for (std::size_t i = 0; i < side.paths.size(); ++i) {
    const CaseFile& file = side.code.files[i];
    const bool is_named = std::ranges::find(pair.files, side.paths[i]) != pair.files.end();
    if (!file.in_scope || (side.is_folder && !pair.files.empty() && !is_named)) continue;
    if (is_named) found.files.insert(side.paths[i]);
    if (pair.functions.empty()) {
      found.lines.push_back({file.name});
    } else {
      add_functions(side, file, pair, found);
    }
  }
  if (found.functions.size() == pair.functions.size()) found.others.clear();
  return found;
}

void check_place(const Pair& pair, const FoundPlace& positive, const FoundPlace& negative) {
  for (const std::string& file : pair.files) {
    if (positive.files.contains(file) || negative.files.contains(file)) continue;
    throw Error(pair.where,
                fmt::format("`{}` is not among the sources to audit in `{}`", file, pair.positive),
                "give its path from that folder; name a test, a mock or a dependency in the column "
                "`scope` too");
  }
  for (const std::string& function : pair.functions) {
    if (!positive.functions.contains(function) && !negative.functions.contains(function))
      throw unknown_name(pair.where, "function", function, positive.others);
  }
  if (positive.lines.empty()) {
    throw Error(pair.where, "the place of the defect is on the fixed side alone",
                "also name a file or function that the positive has");
  }
}

}  // namespace solassay::bench
