#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "overview/overview.h"

// Calls and funds between the contracts that change state.
namespace solassay::overview {

struct Box {
  bool is_outside = false;
  std::string name;

  friend auto operator<=>(const Box&, const Box&) = default;
};

struct Arrow {
  Box from;
  Box to;
  bool has_funds = false;

  friend auto operator<=>(const Arrow&, const Arrow&) = default;
};

// Sorted, and each once.
std::vector<Arrow> arrows_of(const Overview& overview);

std::string arrows_text(const std::vector<Arrow>& arrows);
std::string arrows_mermaid(const std::vector<Arrow>& arrows);
// The shapes of an SVG, for the page's template; false if there are none.
Json arrows_drawing(const std::vector<Arrow>& arrows);

}  // namespace solassay::overview
