#pragma once

#include <functional>

#include "audit/report.h"
#include "audit/settings.h"
#include "solidity/sema/program.h"

namespace solassay::analysis {
class Protocol;
}

namespace solassay::audit {

// Runs every rule on the files that were asked for, on all cores. `extend` may add findings before
// comments suppress any.
Report run(const sema::Program& program, const Settings& settings,
           const std::function<void(Report&)>& extend = {});

// The findings that `run` would give in one file, from only the contracts that can have any there.
Report run_on_file(const analysis::Protocol& protocol, const Settings& settings,
                   syntax::FileId file);

// Whether a finding is to fail a build.
bool fails(const Finding& finding, const Settings& settings);

}  // namespace solassay::audit
