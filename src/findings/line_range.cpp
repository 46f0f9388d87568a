#include "findings/line_range.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace solassay {

bool overlap(std::span<const LineRange> some, std::span<const LineRange> others) {
  return std::ranges::any_of(some, [&](const LineRange& one) {
    return std::ranges::any_of(others, [&](const LineRange& other) {
      return one.first <= other.last && other.first <= one.last && one.file == other.file;
    });
  });
}

std::string ranges_text(std::span<const LineRange> ranges) {
  std::string text;
  for (const LineRange& range : ranges)
    text += fmt::format("{} {} {}\n", range.first, range.last, range.file);
  return text;
}

std::vector<LineRange> read_ranges(std::string_view text) {
  std::vector<LineRange> ranges;
  for (const std::string& line : split(text, "\n")) {
    const std::vector<std::string> words = split(line, " ");
    ranges.push_back({words.at(2), std::stoul(words.at(0)), std::stoul(words.at(1))});
  }
  return ranges;
}

}  // namespace solassay
