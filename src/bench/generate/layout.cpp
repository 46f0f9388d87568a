#include "bench/generate/layout.h"

#include <algorithm>
#include <array>

#include "sanitize/sanitize.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/rewritten.h"

namespace solassay::bench::generate {

std::string laid_out(std::string_view text) {
  constexpr std::array<std::string_view, 9> kOpeners{"function", "modifier", "constructor",
                                                     "receive",  "fallback", "contract",
                                                     "abstract", "library",  "interface"};
  std::string out;
  out.reserve(text.size());
  for (const std::string_view line : lines(text)) {
    const std::string_view code = trim(line);
    if (code.empty()) continue;
    const std::string_view word(code.begin(),
                                std::ranges::find_if_not(code, syntax::continues_word));
    if ((out.ends_with(";\n") || out.ends_with("}\n")) && std::ranges::count(kOpeners, word) > 0)
      out += '\n';
    out.append(line.begin(), code.end()) += '\n';
  }
  return out;
}

syntax::Ast laid_out(const syntax::Ast& ast) {
  return syntax::rewritten(
      ast, [](std::string_view text) { return laid_out(sanitize::without_comments(text)); });
}

}  // namespace solassay::bench::generate
