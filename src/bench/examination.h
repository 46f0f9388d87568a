#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/sources.h"
#include "review/stages/pipeline.h"
#include "store/stages.h"

namespace solassay::bench {

// A model's review of a case in several calls.
struct Examination {
  // A lead, with the result of its test on the fixed version.
  struct Trail {
    review::Lead lead;
    std::string proof_on_fix;
  };

  std::vector<Claim> findings;
  std::vector<Trail> trails;
  std::vector<store::Step> steps;
  std::vector<review::Gap> gaps;
  bool is_waiting = false;  // For something that is no gap.
};

// The job that sums it up; none while a step is still to run. It has failed if a step has that
// bears on the source's place.
std::optional<store::JobId> put_summary(store::Store& store, const Examination& examination,
                                        const Source& source);

// For languages that the front end does not read: one call for each file.
Examination examine_file_by_file(const Case& code, const review::Experiment& experiment,
                                 const llm::Model& model, const jobs::Bounds& bounds,
                                 review::ReplySource& replies);

}  // namespace solassay::bench
