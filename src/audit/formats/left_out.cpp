// The sentence that says what an audit did not look at.
#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "audit/formats/render.h"

namespace solassay::audit {
namespace {

using project::LeftOut;
using project::Reason;

// What is counted, and what follows the count. In the order of `Reason`.
constexpr std::array<std::array<std::string_view, 2>, project::kReasons.spellings.size()> kWords{{
    {"test file", ""},
    {"file", " of mocks and harnesses"},
    {"script", ""},
    {"file", " that `foundry.toml` does not build"},
    {"excluded file", ""},
    {"file", " for printing to a console"},
    {"folder", " of dependencies"},
    {"folder", " of build output"},
    {"hidden folder", ""},
    {"unreadable folder", ""},
    {"link", " to a folder further up"},
}};

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t kMostNamed = 3;
  const std::size_t more = names.size() - std::min(names.size(), kMostNamed);
  names.resize(names.size() - more);
  for (std::string& name : names) name = printable(name);
  return join(names, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace

std::string left_out_text(const Report& report) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kWords.size(); ++i) {
    std::vector<std::string> names;
    std::size_t count = 0;
    for (const LeftOut& one : report.left_out) {
      if (one.reason != static_cast<Reason>(i)) continue;
      names.push_back(one.name);
      count += std::max<std::size_t>(one.files, 1);
    }
    if (count > 0)
      parts.push_back(fmt::format("{}{} ({})", count_of(count, kWords.at(i)[0]), kWords.at(i)[1],
                                  some_of(std::move(names))));
  }
  if (!report.rules_off.empty())
    parts.push_back(fmt::format("{} turned off ({})", count_of(report.rules_off.size(), "rule"),
                                some_of(report.rules_off)));
  if (report.review && report.review->unchanged > 0)
    parts.push_back(count_of(report.review->unchanged, "unchanged function") +
                    ", from the model's review alone");
  return parts.empty() ? "" : "Left out: " + join(parts, "; ") + ".";
}

}  // namespace solassay::audit
