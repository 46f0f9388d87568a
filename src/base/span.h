#pragma once

#include <compare>
#include <cstdint>

#include "base/id.h"

// Places in the sources of one program.
namespace solassay {

// A node of the syntax tree.
using NodeId = Id<struct NodeTag>;

// Bytes of source text, from `begin` up to `end`.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] bool holds(Span other) const { return begin <= other.begin && other.end <= end; }
  friend auto operator<=>(Span, Span) = default;
};

}  // namespace solassay
