#pragma once

#include <vector>

#include "bench/design.h"
#include "bench/sources.h"
#include "jobs/job_queue.h"
#include "store/cells.h"

namespace solassay::bench {

struct Plan {
  std::vector<store::Cell> cells;  // Auditors are numbered models first, then tools.
  jobs::Todo todo;
  bool has_stages =
      false;  // Some cell sums up several jobs, and is known only after they have run.
};

// Stores a job for each distinct prompt whose grounding and earlier stages are ready.
Plan make_plan(store::Store& store, const Study& study, const Sources& sources,
               const Programs& programs, jobs::Retry retry);

}  // namespace solassay::bench
