#pragma once

#include <cstddef>
#include <vector>

#include "review/context/program_facts.h"

namespace solassay::review::context {

// Who can reach each entry point among the roots and what it changes, and then which entry points
// use each variable that those change. What would pass a quarter of `code_bytes` is left out, and
// marked.
std::vector<Note> brief_facts(const ProgramFacts& program_facts,
                              const std::vector<const Root*>& roots, std::size_t code_bytes);

}  // namespace solassay::review::context
