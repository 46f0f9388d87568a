#pragma once

#include <string>
#include <string_view>

#include "audit/native.h"
#include "audit/report.h"
#include "bench/cases/case.h"
#include "findings/claim.h"
#include "solidity/sema/program.h"

namespace solassay::bench {

// Why a case cannot be judged, or nothing.
std::string flaw_in(const syntax::Ast& ast, const audit::Report& report);

// What `audit --all` finds in the case. If some of it could not be analysed, the review
// has failed.
Review review_natively(const Case& code);

// The subcategory of a rule; empty if there is no such rule.
std::string defect_of_rule(std::string_view rule);

}  // namespace solassay::bench
