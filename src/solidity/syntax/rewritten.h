#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "solidity/syntax/ast.h"

namespace solassay::syntax {

// The same files under the same ids, each with a new text that has the same imports.
Ast rewritten(const Ast& ast, const std::function<std::string(std::string_view)>& rewrite);

}  // namespace solassay::syntax
