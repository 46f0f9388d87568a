#pragma once

#include <functional>
#include <vector>

#include "jobs/job_queue.h"
#include "jobs/observer.h"
#include "llm/scheduler.h"

namespace solassay::jobs {

// Does what is on a queue, and stores each attempt and outcome as it comes.
struct Worker {
  store::Store& store;
  std::span<const Candidate> models;
  const llm::Scheduler& scheduler;
  const Observer& observer;

  // After each round, `plan` gives the next, until nothing is left that can run. It is always
  // called after the last round. Returns why work is left.
  [[nodiscard]] std::vector<llm::Halt> run(Todo todo, const std::function<Todo()>& plan) const;
};

}  // namespace solassay::jobs
