#pragma once

#include <string>

#include "bench/report/report.h"

namespace solassay::bench::report {

// One page that needs nothing beside it.
std::string to_html(const Report& report, const Stores& stores);

}  // namespace solassay::bench::report
