#pragma once

#include <optional>
#include <string>

#include "bench/estimate.h"
#include "report/report.h"

namespace solassay::report {

// As a table or JSON.
std::string render(const bench::Estimate& estimate, std::optional<double> cap, Format format);

}  // namespace solassay::report
