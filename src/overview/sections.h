#pragma once

#include <string>
#include <vector>

#include "overview/overview.h"

namespace solassay::overview {

// Notes and a table, which every format for people shows. Code stands between backticks.
struct Section {
  std::string title;  // Empty for the summary.
  bool is_minor = false;
  std::vector<std::string> notes;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

std::vector<Section> sections_of(const Overview& overview);

// Whether any of its entry points changes state.
bool changes_state(const inspect::Surface& surface);

}  // namespace solassay::overview
