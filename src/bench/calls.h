#pragma once

#include <functional>
#include <vector>

#include "bench/agenda.h"
#include "bench/observer.h"
#include "llm/scheduler.h"

namespace solassay::bench {

// Does what is on an agenda, and stores each attempt and outcome as it comes.
struct Worker {
  store::Store& store;
  const Study& study;
  const llm::Scheduler& scheduler;
  const Observer& observer;
  const prove::Forge* forge = nullptr;

  // After each round, `plan` gives the next, until nothing is left that can run. It is always
  // called after the last round. Returns why work is left.
  [[nodiscard]] std::vector<llm::Halt> run(Todo todo, const std::function<Todo()>& plan) const;
};

}  // namespace solassay::bench
