#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "solidity/syntax/node.h"

namespace solassay::syntax {

enum class Problem : std::uint8_t {
  Read,
  Syntax,
  Version,
  Import,
  Name,
  Type,
  Limit,
  Fault,
  Review
};
inline constexpr Names<Problem, 9> kProblems{
    "problem", {"read", "syntax", "version", "import", "name", "type", "limit", "fault", "review"}};

// A reason why some code was not understood, or not reviewed. Any one makes a result incomplete.
struct Diagnostic {
  Span span;
  Problem problem = Problem::Syntax;
  std::string message;
  std::string remedy;

  friend auto operator<=>(const Diagnostic&, const Diagnostic&) = default;
};

}  // namespace solassay::syntax
