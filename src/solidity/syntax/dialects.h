#pragma once

#include <vector>

#include "solidity/syntax/ast.h"

namespace solassay::syntax {

// The version that gives each file its meaning. A file compiles with all that it imports, so it is
// no newer than any of them. Nor is it newer than the newest file that imports it: a library for
// `>=0.5.0` has no overflow checks in a project for 0.7.
std::vector<Version> settle_versions(const std::vector<Unit>& units);

// In 0.4, a local variable is seen in all of its function, unless a pragma asks for the rules of
// 0.5.
bool has_block_scopes(const Ast& ast, FileId file);

}  // namespace solassay::syntax
