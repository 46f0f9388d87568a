#pragma once

#include <cstddef>
#include <vector>

#include "review/context/prompt_context.h"

namespace solassay::review::context {

// Joins parts that are whole files, where they show much the same code, into parts of at most
// `room` bytes. A large project's small parts are joined too, since each call repeats the
// instructions.
std::vector<PromptContext> packed(const ProgramFacts& program_facts,
                                  std::vector<PromptContext> parts, std::size_t room);

}  // namespace solassay::review::context
