#include "bench/preflight.h"

#include <fmt/core.h>
#include <algorithm>

namespace solassay::bench {
namespace {

std::string note_key(const llm::Model& model) { return "served " + model.id; }

// What Ollama has depends on what it is asked for.
std::string context_key(const llm::Model& model) {
  return fmt::format("context of {} at {}", model.id, model.context);
}

std::string slots_key(const llm::Model& model) { return "slots of " + model.id; }

}  // namespace

void check_price(const Study& study, const llm::Model& model) {
  if (!study.max_cost || model.billed_at()) return;
  throw Error(fmt::format("`{}` is hosted and has no known price, so no cap can hold", model.id),
              fmt::format("give dollars for a million tokens in and out: `--price {}=0.20/0.80`",
                          model.id));
}

void check_model(store::Store& store, const Candidate& candidate, const Observer& observer,
                 NewWeights weights) {
  const llm::Model& model = candidate.model;
  const llm::Served served = llm::probe(model, llm::Purpose::Chat);
  for (const std::string& warning : served.warnings) observer.note(warning);
  if (!candidate.retired.empty()) {
    observer.note(fmt::format("{} was retired on {}: it may fail, or another model may answer",
                              model.id, candidate.retired));
  }

  Facts facts = served_facts(store, model);
  if (const auto before = facts.find("digest"); weights == NewWeights::Refuse &&
                                                before != facts.end() && !served.digest.empty() &&
                                                before->second != served.digest) {
    throw Error(fmt::format("`{}` has other weights ({:.12}) than when this run began ({:.12})",
                            model.id, served.digest, before->second),
                "choose another `--out`, so that the answers of two models are not mixed");
  }
  for (const auto& [key, value] :
       {std::pair{"digest", served.digest},
        {"quantisation", served.quantisation},
        {"server_version", served.server_version},
        {"context", served.context ? std::to_string(*served.context) : ""}}) {
    if (!value.empty()) facts[key] = value;
  }
  put_facts(store, note_key(model), facts);
  store.put_note(context_key(model), std::to_string(served.context.value_or(model.context)));
  store.put_note(slots_key(model), std::to_string(served.slots));
}

Facts served_facts(store::Store& store, const llm::Model& model) {
  return get_facts(store, note_key(model));
}

std::int64_t known_context(store::Store& store, const llm::Model& model) {
  const auto served = parse_number(store.get_note(context_key(model)).value_or(""));
  return served ? std::min(model.context, static_cast<std::int64_t>(*served)) : model.context;
}

std::size_t known_concurrency(store::Store& store, const llm::Model& model) {
  const double slots = parse_number(store.get_note(slots_key(model)).value_or("")).value_or(0);
  const std::size_t most = model.provider.concurrency;
  return slots >= 1 && slots < static_cast<double>(most) ? static_cast<std::size_t>(slots) : most;
}

}  // namespace solassay::bench
