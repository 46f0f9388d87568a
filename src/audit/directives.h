#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The text of `solassay-disable` and `slither-disable` comments.
namespace solassay::audit {

// Such as `solassay-disable-next-line reentrancy, 8K: the token has no hooks`.
struct Directive {
  enum class Reach : std::uint8_t { NextLine, Line, Start, End, Unknown };

  bool is_slithers = false;
  Reach reach = Reach::Unknown;
  std::vector<std::string> names;
  bool has_reason = false;
};

// Whether a file is worth lexing again to look for them.
bool may_have_directive(std::string_view text);

// `starts_line` says that only white space stands before the comment.
std::optional<Directive> directive_in(std::string_view comment, bool starts_line);

}  // namespace solassay::audit
