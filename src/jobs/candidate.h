#pragma once

#include <string>

#include "jobs/reply.h"
#include "llm/model.h"

namespace solassay::jobs {

// A model as a run uses it.
struct Candidate {
  llm::Model model;
  Bounds bounds;
  bool labelled = false;  // Its id is the user's own label, so it shares no job with another.
  std::string twin;       // The id of the hosted model with the same weights.
  std::string priced;     // When its price was listed.
  std::string retired;    // When its service withdrew the id.
};

}  // namespace solassay::jobs
