#pragma once

#include <string>
#include <string_view>

#include "audit/report.h"
#include "findings/finding.h"
#include "solidity/sema/program.h"

namespace solassay::auditors {

inline constexpr std::string_view kNative = "native";

// A suite's file, under a neutral name.
syntax::Ast read_alone(const std::string& source);

// Why such a file cannot be judged, or nothing.
std::string flaw_in(const syntax::Ast& ast, const audit::Report& report);

// Its name is its rule.
Finding finding_of(const syntax::Ast& ast, const audit::Finding& finding);

// What `audit --all` finds in the text alone. If some of the text could not be analysed, the review
// has failed.
Review review_natively(const std::string& source);

// The subcategory of a rule; empty if there is no such rule.
std::string defect_of_rule(std::string_view rule);

}  // namespace solassay::auditors
