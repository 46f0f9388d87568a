#pragma once

#include <vector>

#include "bench/sources.h"
#include "jobs/estimate.h"
#include "llm/work.h"
#include "store/store.h"

namespace solassay::bench {

// The pairs that a study runs, with their code.
struct ReadSuite {
  Suite suite;
  Cases cases;
};

// Refuses a study that cannot start, before anything is created. It also narrows the bundled
// taxonomy to the study's own, unless the suite needs more.
ReadSuite check_study(Study& study, const jobs::Observer& observer);

// Runs all of the study that the store lacks, and labels and judges the findings. Returns why work
// is left.
std::vector<llm::Halt> run_study(store::Store& store, const Study& study, const ReadSuite& read,
                                 bool retry_failed, const jobs::Observer& observer);

// What `run_study` would do. It calls nothing and leaves the store as it is.
jobs::Estimate dry_run(const Study& study, const ReadSuite& read, bool retry_failed,
                       const jobs::Observer& observer);

}  // namespace solassay::bench
