#pragma once

#include <vector>

#include "bench/study.h"
#include "bench/suite/suite.h"
#include "jobs/estimate.h"
#include "jobs/observer.h"
#include "llm/work.h"
#include "store/store.h"

namespace solassay::bench {

// Refuses a study that cannot start, before anything is created. Returns the pairs that it runs.
// It also narrows the bundled taxonomy to the study's own, unless the suite needs more.
Suite check_study(Study& study);

// Runs all of the study that the store lacks, and labels the findings. Returns why work is left.
std::vector<llm::Halt> run_study(store::Store& store, const Study& study, Suite suite,
                                 bool retry_failed, const jobs::Observer& observer);

// What `run_study` would do. It calls nothing and leaves the store as it is.
jobs::Estimate dry_run(const Study& study, const Suite& suite, bool retry_failed);

}  // namespace solassay::bench
