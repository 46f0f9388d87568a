#pragma once

#include "base/json.h"
#include "bench/report/report.h"

namespace solassay::bench::report {

// Each auditor's best row: its accuracy against noise, cost or time. Names stand in a column beside
// the plot, each on a line of its own, so that none covers another at any width. Null if there are
// not two points to tell apart.
Json scatter_plot(const Report& report, score::Metric metric);

}  // namespace solassay::bench::report
