#pragma once

#include <vector>

#include "bench/observer.h"
#include "bench/plan.h"
#include "llm/scheduler.h"

namespace solassay::bench {

// Makes the calls, storing each attempt and each job's findings as they come.
std::vector<llm::Halt> run_calls(store::Store& store, const Study& study,
                                 const std::vector<Call>& calls, const llm::Scheduler& scheduler,
                                 const Observer& observer);

}  // namespace solassay::bench
