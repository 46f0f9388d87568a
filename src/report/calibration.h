#pragma once

#include <string>

#include "classifier/classifier.h"
#include "report/report.h"

namespace solassay::report {

// As a table or JSON.
std::string render(const classifier::Calibration& calibration, const classifier::Settings& settings,
                   const Taxonomy& taxonomy, Format format);

}  // namespace solassay::report
