#include "bench/agenda.h"

#include "bench/preflight.h"
#include "llm/exchange.h"

namespace solassay::bench {
namespace {

constexpr std::size_t kJobsSampled = 500;

}  // namespace

Agenda::Agenda(store::Store& store, const Study& study, Retry retry)
    : store_(store), study_(study), retry_(retry) {
  todo.workloads.resize(study.models.size());
  for (const Candidate& candidate : study.models) {
    models_.push_back(candidate.model);
    models_.back().context = known_context(store, candidate.model);
  }
}

const Agenda::Setting& Agenda::setting(const Call& call) {
  const auto [entry, is_new] = settings_.try_emplace({call.model, call.repeat, call.form});
  if (!is_new) return entry->second;
  const Candidate& candidate = study_.models[call.model];
  const llm::Model& model = candidate.model;
  const llm::Prompt outline{.schema = auditors::reply_schema(model, candidate.bounds, call.form),
                            .repeat = call.repeat};
  // Not the URL: a server may move, or gain replicas, while a run goes on.
  std::string hash = hash_of({model.provider.name, candidate.labelled ? model.id : "",
                              llm::request_outline(model, outline), std::to_string(call.repeat)});
  // The cache of an audit outlives a model's weights.
  if (call.form != auditors::Form::Findings)
    hash = hash_of({hash, served_facts(store_, model)["digest"]});
  return entry->second = {outline.schema, std::move(hash)};
}

Digest Agenda::key(const Call& call, const std::string& prompt_hash) {
  return digest_of({setting(call).hash, prompt_hash});
}

bool Agenda::is_due(const store::Job& job) {
  const bool is_fault = job.outcome == Outcome::Error || job.outcome == Outcome::Timeout;
  const bool retries =
      retry_ == Retry::All ? is_failure(job.outcome) : retry_ == Retry::Faults && is_fault;
  if (retries) store::put_review(store_, job.id, {});
  return retries || job.outcome == Outcome::Pending;
}

bool Agenda::post(const Call& call, Outcome outcome, std::size_t bytes, std::size_t follow_ups) {
  if (!is_due({call.job, outcome})) {
    std::set<store::JobId>& sample = todo.workloads[call.model].ended;
    if (sample.size() < kJobsSampled) sample.insert(call.job);
    return false;
  }
  std::size_t& counted = queued_[call.job];
  if (counted == 0) todo.calls.push_back(call);
  if (counted <= follow_ups)
    count(call.model, follow_ups + 1 - std::exchange(counted, follow_ups + 1), bytes);
  return true;
}

void Agenda::expect(const Call& call, const Digest& key, std::size_t bytes) {
  if (expected_.insert(key).second) count(call.model, 1, bytes);
}

void Agenda::count(std::uint32_t model, std::size_t calls, std::size_t bytes) {
  todo.workloads[model].calls += calls;
  todo.workloads[model].prompt_bytes += calls * bytes;
}

}  // namespace solassay::bench
