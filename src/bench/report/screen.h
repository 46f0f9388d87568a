#pragma once

#include <string>

#include "bench/report/report.h"

namespace solassay::bench::report {

// The verdict, one table, the failures and the questions that have an answer.
std::string to_screen(const Report& report);

}  // namespace solassay::bench::report
