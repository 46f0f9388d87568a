#pragma once

#include <string>

#include "bench/report/report.h"

// The formats that programs read.
namespace solassay::bench::report {

std::string to_json(const Report& report);
// The JSON's rows, without their lists and objects.
std::string to_csv(const Report& report);

// A row for each case, auditor, experiment and repeat, as CSV or else as JSON Lines.
std::string to_cases(const std::vector<score::Results>& runs, score::Policy policy, bool as_csv);

}  // namespace solassay::bench::report
