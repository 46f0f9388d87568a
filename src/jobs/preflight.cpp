#include "jobs/preflight.h"

#include <fmt/core.h>
#include <algorithm>

#include "llm/url.h"
#include "store/jobs.h"

namespace solassay::jobs {
namespace {

std::string note_key(const llm::Model& model) { return "served " + model.id; }

// What Ollama has depends on what it is asked for.
std::string context_key(const llm::Model& model) {
  return fmt::format("context of {} at {}", model.id,
                     model.is_context_set ? std::to_string(model.context) : "its own");
}

std::string slots_key(const llm::Model& model) { return "slots of " + model.id; }

std::string window_key(const llm::Model& model) { return "window of " + model.id; }
std::string addresses_key(const llm::Model& model) { return "checked addresses of " + model.id; }

// Whether none of its servers is among those that were last asked about it.
bool has_moved(store::Store& store, const llm::Model& model) {
  const store::Facts checked = store::get_facts(store, addresses_key(model));
  return std::ranges::none_of(model.provider.urls, [&](const std::string& url) {
    if (!checked.empty()) return checked.contains(llm::address_of(url));
    return store::has_attempt_at(store, url);
  });
}

}  // namespace

void check_price(std::optional<double> max_cost, const llm::Model& model) {
  if (!max_cost || model.billed_at()) return;
  const bool may_be_free = model.is_local();
  throw Error(fmt::format("`{}` {} and has no known price, so no cap can hold", model.id,
                          may_be_free ? "may be a paid gateway" : "is hosted"),
              fmt::format("give dollars for a million tokens in and out: `--price {}=0.20/0.80`{}",
                          model.id, may_be_free ? ", or `0/0` if it is free" : ""));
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

  store::Facts facts = served_facts(store, model);
  if (const auto before = facts.find("digest"); weights == NewWeights::Refuse &&
                                                before != facts.end() && !served.digest.empty() &&
                                                before->second != served.digest) {
    throw Error(fmt::format("`{}` has other weights ({:.12}) than when this run began ({:.12})",
                            model.id, served.digest, before->second),
                "choose another `--out`, so that the answers of two models are not mixed");
  }
  if (has_moved(store, model)) {
    if (facts.contains("digest") && served.digest.empty() && model.provider.is_ollama()) {
      throw Error(fmt::format("the new server of `{}` does not say which weights it has", model.id),
                  "check its address and key, or choose another folder for its answers");
    }
    facts.clear();
  }
  for (const auto& [key, value] :
       {std::pair{"digest", served.digest},
        {"quantisation", served.quantisation},
        {"server_version", served.server_version},
        {"context", served.context ? std::to_string(*served.context) : ""}}) {
    if (!value.empty()) facts[key] = value;
  }
  store::put_facts(store, note_key(model), facts);
  store.put_note(context_key(model), served.context ? std::to_string(*served.context) : "");
  note_tools(store, model, served.has_tools);
  store.put_note(slots_key(model), std::to_string(served.slots));
  store.put_note(window_key(model), std::to_string(served.window));
  store::Facts addresses;
  for (const std::string& url : model.provider.urls) addresses[llm::address_of(url)] = url;
  store::put_facts(store, addresses_key(model), addresses);
}

bool has_unchecked_weights(store::Store& store, const llm::Model& model) {
  return model.provider.is_ollama() && served_facts(store, model).contains("digest") &&
         has_moved(store, model);
}

store::Facts served_facts(store::Store& store, const llm::Model& model) {
  return store::get_facts(store, note_key(model));
}

std::int64_t known_context(store::Store& store, const llm::Model& model) {
  const auto served = parse_number(store.get_note(context_key(model)).value_or(""));
  if (!served)
    return model.is_context_set ? model.context : model.listed_context().value_or(model.context);
  const auto tokens = static_cast<std::int64_t>(*served);
  return model.is_context_set ? std::min(model.context, tokens) : tokens;
}

bool takes_tools(store::Store& store, const llm::Model& model) {
  return store.get_note("tools of " + model.id) != "none";
}

void note_tools(store::Store& store, const llm::Model& model, bool takes_them) {
  store.put_note("tools of " + model.id, takes_them ? "" : "none");
}

std::optional<std::int64_t> known_window(store::Store& store, const llm::Model& model) {
  const double tokens = parse_number(store.get_note(window_key(model)).value_or("")).value_or(0);
  return tokens >= 1 ? std::optional(static_cast<std::int64_t>(tokens)) : std::nullopt;
}

std::size_t known_concurrency(store::Store& store, const llm::Model& model) {
  const double slots = parse_number(store.get_note(slots_key(model)).value_or("")).value_or(0);
  const std::size_t most = model.provider.concurrency;
  return slots >= 1 && slots < static_cast<double>(most) ? static_cast<std::size_t>(slots) : most;
}

}  // namespace solassay::jobs
