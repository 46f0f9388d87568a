#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "solidity/sema/program.h"

namespace solassay::inspect {

enum class View : std::uint8_t { Errors, Ast, Cfg, Ssa, Calls, Facts, Layout };
inline constexpr Names<View, 7> kViews{"view",
                                       {"errors", "ast", "cfg", "ssa", "calls", "facts", "layout"}};

enum class Format : std::uint8_t { Text, Json, Dot };
inline constexpr Names<Format, 3> kFormats{"format", {"text", "json", "dot"}};

struct Request {
  View view = View::Errors;
  Format format = Format::Text;
  std::string contract;  // Empty for all.
  std::string function;  // A name or a signature; empty for all.
};

struct Result {
  std::string output;
  std::string errors;  // As text, unless the output has them.
  bool is_complete = true;
};

// Shows the files that were asked for. Errors are those of the files that they import too.
Result show(const sema::Program& program, const Request& request);

}  // namespace solassay::inspect
