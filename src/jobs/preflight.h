#pragma once

#include <string>

#include "jobs/candidate.h"
#include "jobs/observer.h"
#include "llm/probe.h"
#include "store/facts.h"

// Checks made before any call.
namespace solassay::jobs {

// Under a cap, refuses a model that may cost money and has no known price.
void check_price(std::optional<double> max_cost, const llm::Model& model);

// What to do if other weights have already answered in the store.
enum class NewWeights : std::uint8_t { Refuse, Accept };

// Asks the model's servers about it, and keeps what they say.
void check_model(store::Store& store, const Candidate& candidate, const Observer& observer,
                 NewWeights weights);

// Whether an Ollama model is at other servers than those whose weights the store knows. They must
// then be asked before any stored answer is used.
bool has_unchecked_weights(store::Store& store, const llm::Model& model);

// What its servers said when last asked.
store::Facts served_facts(store::Store& store, const llm::Model& model);

// The tokens that a call can use. That is what its server or its provider's table says, and no more
// than a `context` that was set.
std::int64_t known_context(store::Store& store, const llm::Model& model);

// False once its server has said that it takes none, or has refused them since it was last asked.
bool takes_tools(store::Store& store, const llm::Model& model);
void note_tools(store::Store& store, const llm::Model& model, bool takes_them);

// See `llm::Model::window`.
std::optional<std::int64_t> known_window(store::Store& store, const llm::Model& model);

// The provider's `concurrency`, or less if its server has fewer slots. A call that queued at the
// server would spend its deadline there, and be timed with the wait.
std::size_t known_concurrency(store::Store& store, const llm::Model& model);

}  // namespace solassay::jobs
