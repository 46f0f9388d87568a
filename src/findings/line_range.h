#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace solassay {

// The name under which an auditor sees a file that stands alone.
inline constexpr std::string_view kLoneFile = "Contract.sol";

// Lines of one file, with both ends.
struct LineRange {
  static constexpr std::size_t kEnd = std::numeric_limits<int>::max();

  std::string file;
  std::size_t first = 1;
  std::size_t last = kEnd;

  static LineRange at(std::string_view file, std::size_t line) {
    return {std::string(file), line, line};
  }
  friend auto operator<=>(const LineRange&, const LineRange&) = default;
};

// Whether any line is in both lists.
bool overlap(std::span<const LineRange> some, std::span<const LineRange> others);

// One range a line, as `FIRST LAST FILE`.
std::string ranges_text(std::span<const LineRange> ranges);
std::vector<LineRange> read_ranges(std::string_view text);

}  // namespace solassay
