#pragma once

#include "audit/report.h"
#include "bench/study.h"

namespace solassay::bench::score {

// How the study's model did in its experiment, in the run in that folder. Without a study, how the
// native auditor did. It is an error if the run did not measure this very auditor.
audit::Measured measured_in(const fs::path& run, const Study* study);

}  // namespace solassay::bench::score
