#pragma once

#include <optional>
#include <string>

#include "bench/report/report.h"
#include "jobs/estimate.h"

namespace solassay::bench::report {

// As a table or JSON.
std::string render(const jobs::Estimate& estimate, std::optional<double> cap, Format format);

}  // namespace solassay::bench::report
