#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "jobs/job_queue.h"
#include "llm/lane.h"

namespace solassay::jobs {

// What is still to run for one auditor, if no call is retried.
struct Forecast {
  std::string auditor;
  std::size_t calls = 0;
  double input_tokens = 0;
  double output_tokens = 0;
  std::optional<double> cost;        // Unknown for a hosted model with no price.
  std::optional<double> worst_cost;  // If every reply runs to its token limit.
  double seconds = 0;
  bool measured = false;  // From this store's earlier calls, not from assumptions.
};

struct Estimate {
  std::vector<Forecast> auditors;
  Forecast total;  // Lanes run at once, so its time is not the sum.
  double spent = 0;
  std::string assumptions;
};

// What a run is, beside its queue.
struct Outlook {
  std::span<const Candidate> models;
  llm::Policy policy;
  bool has_stages = false;
  std::map<std::string, std::size_t> tool_runs;  // Of Slither and each command, if it is used.
};

Estimate estimate(store::Store& store, const Todo& todo, const Outlook& outlook);

}  // namespace solassay::jobs
