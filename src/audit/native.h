#pragma once

#include <string>
#include <string_view>

#include "findings/finding.h"
#include "solidity/syntax/ast.h"

// The rules as one auditor among models and tools.
namespace solassay::audit {

inline constexpr std::string_view kNative = "native";

// A suite's file, under a neutral name.
syntax::Ast read_alone(const std::string& source);

// Its name is its rule.
Claim claim_of(const syntax::Ast& ast, const Finding& finding);

}  // namespace solassay::audit
