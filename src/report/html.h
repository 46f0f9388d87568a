#pragma once

#include <string>

#include "report/report.h"

namespace solassay::report {

// One page that needs nothing beside it.
std::string to_html(const Report& report, store::Store* store);

}  // namespace solassay::report
