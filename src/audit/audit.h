#pragma once

#include "audit/report.h"
#include "audit/settings.h"
#include "solidity/sema/program.h"

namespace solassay::audit {

// Runs every rule on the files that were asked for, on all cores.
Report run(const sema::Program& program, const Settings& settings);

}  // namespace solassay::audit
