#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/json.h"
#include "solidity/syntax/ast.h"

// Files and positions, as the protocol writes them.
namespace solassay::lsp {

// The canonical path of a `file:` URI. None for any other.
std::optional<fs::path> path_of(std::string_view uri);
std::string uri_of(const fs::path& path);

// Lines count from 0, and characters are units of UTF-16.
struct Point {
  std::int64_t line = 0;
  std::int64_t character = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

struct Range {
  Point start;
  Point end;
};

Range range_of(const syntax::Ast& ast, Span span);
Json range_json(const Range& range);
Point point_in(const Json& position);

// The lines in which two texts differ, from the first to the last.
class Edit {
 public:
  Edit(std::string_view before, std::string_view after);

  // Where a range of the first text is in the second. None if it starts on a line that changed.
  [[nodiscard]] std::optional<Range> moved(Range range) const;

 private:
  std::int64_t first_ = 0;
  std::int64_t end_ = 0;  // Past the last, in the first text.
  std::int64_t shift_ = 0;
};

}  // namespace solassay::lsp
