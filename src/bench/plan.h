#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/design.h"
#include "bench/sources.h"
#include "bench/study.h"

namespace solassay::bench {

// A job that is still to run.
struct Call {
  std::uint32_t model = 0;
  std::uint32_t repeat = 0;
  store::JobId job{};
};

// What is still to run for one model. Jobs that wait for Slither's report count too.
struct Workload {
  std::size_t calls = 0;
  std::size_t prompt_bytes = 0;
};

struct Plan {
  std::vector<Cell> cells;  // Auditors are numbered models first, then tools.
  std::vector<Call> calls;
  std::vector<Workload> workloads;  // By model.
};

// Stores a job for each distinct prompt whose grounding is ready.
Plan make_plan(store::Store& store, const Study& study, const Sources& sources, bool retry_failed);

}  // namespace solassay::bench
