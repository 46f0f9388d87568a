#pragma once

#include <string>

#include "bench/report/report.h"

// The formats that programs read.
namespace solassay::bench::report {

std::string to_json(const Report& report);
// The JSON's rows, without their lists and objects.
std::string to_csv(const Report& report);

}  // namespace solassay::bench::report
