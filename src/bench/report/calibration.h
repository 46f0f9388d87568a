#pragma once

#include <string>

#include "bench/classify/classifier.h"
#include "bench/report/report.h"

namespace solassay::bench::report {

// As a table or JSON.
std::string render(const classify::Calibration& calibration, const classify::Settings& settings,
                   const Taxonomy& taxonomy, Format format);

}  // namespace solassay::bench::report
