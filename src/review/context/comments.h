#pragma once

#include <optional>
#include <string_view>

#include "review/context/prompt_context.h"

// Comments and documents are the word of whoever wrote the code.
namespace solassay::review::context {

// Whether it shows any.
bool has_comments(const ProgramFacts& program_facts, const PromptContext& part);

// Whether the text may be meant for a model or an auditor. It errs towards yes, which costs one
// call.
bool addresses_reviewer(std::string_view text);

// The first line of such a comment.
std::optional<Spot> comment_for_reviewer(const ProgramFacts& program_facts,
                                         const PromptContext& part);

}  // namespace solassay::review::context
