#pragma once

#include <string>

#include "bench/design.h"
#include "bench/observer.h"
#include "bench/study.h"
#include "llm/probe.h"

// Checks made before any call.
namespace solassay::bench {

// Under a cap, refuses a hosted model with no known price.
void check_price(const Study& study, const llm::Model& model);

// Asks the model's servers about it, and keeps what they say. Refuses other weights than those that
// have already answered in this store.
void check_model(store::Store& store, const Candidate& candidate, const Observer& observer);

// What its servers said when last asked.
Facts served_facts(store::Store& store, const llm::Model& model);

}  // namespace solassay::bench
