#pragma once

#include <string>
#include <string_view>

#include "solidity/syntax/ast.h"

// One layout for both sides of a mutant, so that no comment goes stale and no gap is left.
namespace solassay::bench::generate {

// The text must have no comments but its licence. It gets a blank line before each function and
// contract, and nowhere else.
std::string laid_out(std::string_view text);

// The same files in that layout, without their comments.
syntax::Ast laid_out(const syntax::Ast& ast);

}  // namespace solassay::bench::generate
