#pragma once

#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "audit/suppressions.h"
#include "detectors/alerts.h"

namespace solassay::audit {

// Merges equal alerts, marks those that a comment covers, and gives them their fingerprints and
// their order.
std::vector<Finding> to_findings(const syntax::Ast& ast, std::vector<detectors::Alert> alerts,
                                 const Settings& settings, const Suppressions& suppressions);

// The worst first, and those of rules before a model's.
void put_in_order(std::vector<Finding>& findings);

}  // namespace solassay::audit
