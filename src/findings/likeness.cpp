#include "findings/likeness.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include <functional>
#include "base/text.h"

namespace solassay {
namespace {

constexpr std::size_t kStemLetters = 5;
constexpr std::string_view kCommonStems =
    " the and for that this with can may are its not from into which when than then has have but "
    "any all was will allow attac contr funct vulne issue risk poten line ";

std::set<std::string> stems_of(std::string_view text) {
  // `Re-entrancy` is `reentrancy`.
  std::string spaced = replace_all(lower(text), "re-", "re");
  std::ranges::replace_if(spaced, std::not_fn(is_letter), ' ');
  std::set<std::string> stems;
  for (const std::string& word : split(spaced, " ")) {
    std::string stem = word.substr(0, kStemLetters);
    if (stem.size() > 2 && !contains(kCommonStems, " " + stem + " ")) stems.insert(std::move(stem));
  }
  return stems;
}

}  // namespace

double likeness(std::string_view first, std::string_view second) {
  const std::set<std::string> a = stems_of(first);
  const std::set<std::string> b = stems_of(second);
  const auto shared =
      std::ranges::count_if(a, [&](const std::string& stem) { return b.contains(stem); });
  return shared == 0
             ? 0
             : static_cast<double>(shared) / std::sqrt(static_cast<double>(a.size() * b.size()));
}

}  // namespace solassay
