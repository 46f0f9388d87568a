#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "findings/claim.h"
#include "findings/taxonomy.h"
#include "store/store.h"

// Sums over a store's jobs and attempts, for scores and estimates.
namespace solassay::store {

struct FindingSummary {
  const std::vector<const Defect*>* defects = nullptr;  // A tool's may have several.
  std::vector<LineRange> places;
};

// With the time and cost of its steps, if it has any.
struct JobSummary {
  Outcome outcome = Outcome::Pending;
  bool repaired = false;
  std::string problem;
  const std::string* date = nullptr;  // Of its last attempt, in UTC.

  std::optional<double> seconds;
  double cost = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  const std::string* served_by = nullptr;
  std::size_t tool_calls = 0;
  bool lacked_tools = false;
  std::vector<FindingSummary> findings;
  std::vector<const Defect*> defects;  // Of all of them.
  std::vector<JobId> steps;
  // What became of each lead, such as `refuted`, and of its tests: `tests held`, `fix violated`.
  std::vector<const std::string*> stage_results;
};

// Every job of a store, read in a few queries.
class JobSummaries {
 public:
  JobSummaries(Store& store, const Taxonomy& taxonomy);
  JobSummaries(const JobSummaries&) = delete;
  JobSummaries& operator=(const JobSummaries&) = delete;
  ~JobSummaries() = default;

  // Ids start at 1, so entry 0 stands for a job that does not exist yet.
  const JobSummary& operator[](std::optional<JobId> id) const {
    return jobs_.at(static_cast<std::size_t>(id.value_or(JobId{0})));
  }

 private:
  void add_steps(Store& store);
  JobSummary& at(const Row& row);

  std::vector<JobSummary> jobs_;
  std::set<std::string> names_;
  std::map<std::string, std::vector<const Defect*>> labels_;
};

struct Totals {
  double spent = 0;
  double spent_unconfirmed = 0;
  std::size_t overrides = 0;
};
Totals totals_of(Store& store);

// Of the attempts at some jobs that gave their usage.
struct CallHistory {
  double calls = 0;
  double prompt_bytes = 0;
  double input_tokens = 0;
  double output_tokens = 0;
  double seconds = 0;
};
CallHistory history_of(Store& store, const std::set<JobId>& jobs);

}  // namespace solassay::store
