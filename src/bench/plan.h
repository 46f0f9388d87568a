#pragma once

#include <vector>

#include "bench/design.h"
#include "bench/sources.h"
#include "jobs/job_queue.h"

namespace solassay::bench {

struct Plan {
  std::vector<store::Cell> cells;  // Auditors are numbered models first, then tools.
  jobs::Todo todo;
};

// Stores a job for each distinct prompt whose grounding and earlier stages are ready.
Plan make_plan(store::Store& store, const Study& study, const Sources& sources, jobs::Retry retry);

}  // namespace solassay::bench
