#pragma once

#include "base/json.h"
#include "bench/report/report.h"

// What the page's template draws. Positions are percentages, so that text keeps its size on any
// screen. Each is null if there is nothing to draw.
namespace solassay::bench::report {

// The study's Figure 1: each auditor's balanced accuracy in each experiment.
Json accuracy_chart(const Report& report);

// Its Figure 2: findings that match Slither's, with and without the report.
Json mirror_chart(const Report& report);

// Those of page.css: one for each built-in experiment.
inline constexpr std::size_t kColours = 13;

}  // namespace solassay::bench::report
