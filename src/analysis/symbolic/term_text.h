#pragma once

#include <string>

#include "analysis/symbolic/term.h"

namespace solassay::analysis {

// The term as an expression of Solidity, on one line. Past about 200 bytes it ends in `...`.
std::string term_text(const Terms& terms, TermId id);

}  // namespace solassay::analysis
