#include "bench/score/words.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace solassay::bench::score {
namespace {

// The decimals that show two significant digits.
int decimals_for(double value) {
  return value > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(value))), 0, 9) : 0;
}

}  // namespace

std::string list_of(std::vector<std::string> names, std::size_t most) {
  if (names.size() > most) {
    const std::size_t more = names.size() - most + 1;
    names.resize(most - 1);
    names.push_back(fmt::format("{} more", more));
  }
  if (names.size() < 2) return join(names, "");
  const std::string last = std::move(names.back());
  names.pop_back();
  return join(names, ", ") + " and " + last;
}

std::string dollars(double amount) {
  return amount == 0 ? "$0" : fmt::format("${:.{}f}", amount, std::max(2, decimals_for(amount)));
}

std::string seconds_text(double seconds) {
  return seconds < 0.001 ? "under 0.001 s"
                         : fmt::format("{:.{}f} s", seconds, std::min(3, decimals_for(seconds)));
}

}  // namespace solassay::bench::score
