#pragma once

#include <vector>

#include "bench/agenda.h"
#include "bench/design.h"
#include "bench/sources.h"

namespace solassay::bench {

struct Plan {
  std::vector<Cell> cells;  // Auditors are numbered models first, then tools.
  Todo todo;
};

// Stores a job for each distinct prompt whose grounding and earlier stages are ready.
Plan make_plan(store::Store& store, const Study& study, const Sources& sources, Retry retry);

}  // namespace solassay::bench
