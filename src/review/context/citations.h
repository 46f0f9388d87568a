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

// The lines of `home` that it cites, and those that it cites as `Vault.sol:12`.
std::vector<Spot> cited_lines(std::string_view text, const ProgramFacts& program_facts,
                              FileId home);

// The file with that path, or the only one whose path ends so. None if there is no such file.
FileId file_named(const ProgramFacts& program_facts, std::string_view written);

std::string without_line_numbers(std::string_view text);

}  // namespace solassay::review::context
