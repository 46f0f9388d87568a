#pragma once

#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "detectors/alerts.h"

namespace solassay::audit {

// Merges equal alerts, drops those outside the project's own files, and gives the rest their
// fingerprints and their order.
std::vector<Finding> to_findings(const sema::Program& program, std::vector<detectors::Alert> alerts,
                                 const Settings& settings);

// The worst first, and those of rules before a model's.
void put_in_order(std::vector<Finding>& findings);

}  // namespace solassay::audit
