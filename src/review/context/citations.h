#pragma once

#include <span>
#include <string>
#include <string_view>

#include "review/context/prompt_context.h"

// The lines that a model cites in prose, as in "line 12", "L12" and "lines 12-14 and 20".
namespace solassay::review::context {

// With the numbers that those lines have in their files now. `asked` is the numbering that the
// model saw, which is older if the reply was cached. A line outside `home` is given its contract.
std::string with_current_lines(std::string_view text, const syntax::Ast& ast,
                               const PromptContext& shown, std::span<const std::uint32_t> asked,
                               FileId home);

std::string without_line_numbers(std::string_view text);

}  // namespace solassay::review::context
