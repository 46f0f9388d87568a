#pragma once

#include <string>

#include "audit/report.h"
#include "base/file.h"

namespace solassay::audit {

// The report's findings as a baseline file, one a line and in an order that edits do not disturb.
std::string baseline_of(const syntax::Ast& ast, const Report& report);

// Drops and counts the findings that the baseline has. Each of its entries covers one: that with
// the same fingerprint, or else one of the same shape, which has moved to another contract or file.
void apply_baseline(const TextFile& baseline, Report& report);

}  // namespace solassay::audit
