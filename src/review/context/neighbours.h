#pragma once

#include <cstddef>
#include <vector>

#include "review/context/prompt_context.h"

// The project's code around a scope.
namespace solassay::review::context {

// The roots that the project's other contracts run when these call them.
std::vector<const Root*> callees_of(const ProgramFacts& program_facts,
                                    const std::vector<const Root*>& roots);

// Adds what the scope's contracts inherit from the project and what they call, while that takes
// under `room` more bytes. Returns whether all of it fitted.
bool add_callees(const ProgramFacts& program_facts, Scope& scope, std::size_t room);

// The same for some of the functions that call its code.
void add_callers(const ProgramFacts& program_facts, Scope& scope, std::size_t room);

}  // namespace solassay::review::context
