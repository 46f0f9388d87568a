#include "audit/directives.h"

#include <algorithm>

#include "base/names.h"

namespace solassay::audit {
namespace {

using Reach = Directive::Reach;

constexpr Names<Reach, 4> kReaches{"reach", {"-next-line", "-line", "-start", "-end"}};
constexpr std::string_view kOurs = "solassay-disable";
constexpr std::string_view kSlithers = "slither-disable";

std::optional<Directive> ours_in(std::string_view comment) {
  comment = comment.substr(0, comment.rfind("*/"));
  comment.remove_prefix(std::min(comment.find_first_not_of("/* \t"), comment.size()));
  const std::string text = lower(comment);
  if (!text.starts_with(kOurs)) return std::nullopt;
  const std::size_t names = std::min(text.find_first_of(" \t:"), text.size());
  const std::size_t reason =
      std::min({text.find(':', names), text.find(" --", names), text.size()});
  return Directive{
      .reach =
          kReaches.find(text.substr(kOurs.size(), names - kOurs.size())).value_or(Reach::Unknown),
      .names = split(text.substr(names, reason - names), ", \t"),
      .has_reason = text.find_first_not_of(":- \t\r\n", reason) != std::string::npos};
}

// Slither takes only a `//` comment in lower case, and its list ends at the first space.
std::optional<Directive> slithers_in(std::string_view comment) {
  if (!comment.starts_with("//")) return std::nullopt;
  const std::string_view text = trim(comment.substr(2));
  for (const Reach reach : {Reach::NextLine, Reach::Start, Reach::End}) {
    const std::string head = std::string(kSlithers) + kReaches[reach];
    if (!text.starts_with(head)) continue;
    const std::string_view rest = trim(text.substr(head.size()));
    const auto* const end = std::ranges::find_if_not(
        rest, [](char c) { return is_letter(c) || is_digit(c) || contains("_,-", {&c, 1}); });
    return Directive{.is_slithers = true, .reach = reach, .names = split({rest.begin(), end}, ",")};
  }
  return std::nullopt;
}

}  // namespace

bool may_have_directive(std::string_view text) {
  // Code has few dashes.
  for (std::size_t at = text.find('-', 7); at != std::string_view::npos;
       at = text.find('-', at + 1)) {
    const std::string around = lower(text.substr(at - 7, 15));
    if (around == kOurs.substr(1) || around == kSlithers) return true;
  }
  return false;
}

std::optional<Directive> directive_in(std::string_view comment, bool starts_line) {
  if (std::optional<Directive> ours = ours_in(comment)) return ours;
  return starts_line ? slithers_in(comment) : std::nullopt;
}

}  // namespace solassay::audit
