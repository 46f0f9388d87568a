#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "audit/report.h"

// What identifies a finding, wherever its code moves.
namespace solassay::audit {

// The tokens, without what a formatter changes: spaces, comments, quotes, `uint`, `1_000`.
std::string tokens_of(std::string_view code);

// Empty for what is no function or modifier.
std::string signature_of(const syntax::Ast& ast, NodeId function);

// From their shapes. Equal ones are told apart by their order.
void give_fingerprints(const syntax::Ast& ast, std::vector<Finding>& findings);

}  // namespace solassay::audit
