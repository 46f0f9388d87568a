#pragma once

#include <vector>

#include "base/stop.h"
#include "llm/budget.h"
#include "llm/http.h"
#include "llm/lane.h"
#include "llm/work.h"

namespace solassay::llm {

// Runs tasks on one lane for each provider, all lanes at once, on the calling thread.
struct Scheduler {
  Transport& transport;
  Budget& budget;
  Policy policy;
  const StopFlag& stop;  // Once set, no call starts, and those in flight are awaited.

  // Returns what kept any task from running, apart from `stop`.
  std::vector<Halt> run(const std::vector<Model>& models, const std::vector<Task>& tasks,
                        Work& work) const;
};

}  // namespace solassay::llm
