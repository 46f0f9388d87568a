#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solidity/ir/function.h"

namespace solassay::ir {

struct Line {
  BlockId block;
  Span span;
  std::string text;  // One line that a terminal shows as it is.
  InstId inst;
};

// The function as people and models read it. Constants, places and conversions stand inside the
// lines that use them, and a value that a variable holds goes by that variable's name.
std::vector<Line> ssa_lines(const Program& program, const Function& function);

// A constant as one would write it: an address or a hash in hexadecimal, a bool as a word.
std::string constant_text(const Program& program, const sema::Number& value, TypeId type);
// Such as `msg.sender` or `abi.encode`.
std::string builtin_text(Builtin builtin);
// Source text on one line, cut to about that many bytes.
std::string excerpt(std::string_view source, std::size_t bytes);

}  // namespace solassay::ir
