#pragma once

#include <vector>

#include "audit/report.h"
#include "audit/settings.h"

namespace solassay::audit {

// A model's finding that stands, in the report's terms.
struct Advised {
  Finding finding;
  NodeId function;
};

// Adds them to the report. One that has the cause of a finding at least as severe goes into that
// one's trail, with its own words. No finding of a rule is ever removed or lowered.
void merge_advice(const syntax::Ast& ast, std::vector<Advised> advised, const Settings& settings,
                  Report& report);

}  // namespace solassay::audit
