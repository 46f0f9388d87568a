#include "jobs/job_queue.h"

#include <utility>

#include "jobs/preflight.h"
#include "llm/context.h"
#include "llm/exchange.h"

namespace solassay::jobs {
namespace {

constexpr std::size_t kJobsSampled = 500;

}  // namespace

JobQueue::JobQueue(store::Store& store, std::span<const Candidate> candidates, Retry retry)
    : store_(store), candidates_(candidates), retry_(retry) {
  todo.workloads.resize(candidates.size());
  for (const Candidate& candidate : candidates) {
    models_.push_back(candidate.model);
    models_.back().context = known_context(store, candidate.model);
    servers_.emplace_back(store, candidate.model);
  }
}

const JobQueue::Setting& JobQueue::setting(const Call& call) {
  const auto [entry, is_new] = settings_.try_emplace({call.model, call.repeat, call.form});
  if (!is_new) return entry->second;
  const Candidate& candidate = candidates_[call.model];
  const llm::Model& model = candidate.model;
  const llm::Prompt outline{.schema = reply_schema(model, candidate.bounds, call.form),
                            .repeat = call.repeat};
  const auto hash_for = [&](const llm::Model& sent) {
    const std::string hash =
        hash_of({model.provider.name, candidate.labelled ? model.id : "",
                 llm::request_outline(sent, outline), std::to_string(call.repeat)});
    // The cache of an audit outlives a model's weights.
    return call.form == Form::Findings ? hash
                                       : hash_of({hash, served_facts(store_, model)["digest"]});
  };
  Setting& setting = entry->second = {outline.schema, hash_for(model)};
  // Ollama's digest tells whether two servers hold one model. Elsewhere only the address can.
  if (model.provider.is_ollama()) return setting;
  setting.serverless_hashes = {setting.hash};
  setting.hash = hash_of({setting.hash, servers_[call.model].identity()});
  if (model.provider.name == "openrouter") {
    // The same limit, under the name that it had in those keys.
    llm::Model then = model;
    then.provider.token_field = "max_completion_tokens";
    setting.serverless_hashes.push_back(hash_for(then));
  }
  return setting;
}

Digest JobQueue::key(const Call& call, const std::string& prompt_hash) {
  const Setting& known = setting(call);
  const Digest key = digest_of({known.hash, prompt_hash});
  for (const std::string& hash : known.serverless_hashes)
    claim_answer(call, digest_of({hash, prompt_hash}), key);
  return key;
}

// The keys of release 1.0.0 name no server. No SQL can migrate them, since a key is a hash of the
// study's settings, so each is migrated when a study asks for its job.
void JobQueue::claim_answer(const Call& call, const Digest& serverless, const Digest& key) {
  const std::optional<store::Job> job = store::find_job(store_, serverless);
  if (!job || store::find_job(store_, key)) return;
  const std::vector<store::AttemptRecord> attempts = store::get_attempts(store_, job->id);
  const bool has_reply = job->outcome != Outcome::Pending && !attempts.empty();
  if (has_reply && !servers_[call.model].claim(attempts.back().endpoint)) return;
  store::set_key(store_, job->id, key);
  if (!has_reply || job->outcome != Outcome::Answered) return;

  // That release took some replies for clean that are not.
  if (!store::get_review(store_, job->id).findings.empty()) return;
  llm::Reply reply{.text = attempts.back().answer};
  if (auto cut = llm::sign_of_cut(store::get_prompt(store_, job->id),
                                  attempts.back().usage.input_tokens)) {
    reply = {.fault = llm::Fault::TooLong, .problem = std::move(*cut)};
  }
  Review review = read_review(reply, call.form);
  if (call.form != Form::Findings) review.findings.clear();
  store::put_review(store_, job->id, review);
}

bool JobQueue::is_due(const store::Job& job) {
  const bool is_fault = job.outcome == Outcome::Error || job.outcome == Outcome::Timeout;
  const bool retries =
      retry_ == Retry::All ? is_failure(job.outcome) : retry_ == Retry::Faults && is_fault;
  if (retries) store::put_review(store_, job.id, {});
  return retries || job.outcome == Outcome::Pending;
}

bool JobQueue::post(const Call& call, Outcome outcome, std::size_t bytes, std::size_t follow_ups) {
  if (!is_due({call.job, outcome})) {
    std::set<store::JobId>& sample = todo.workloads[call.model].ended;
    if (sample.size() < kJobsSampled) sample.insert(call.job);
    if (outcome == Outcome::Answered) todo.workloads[call.model].answered = call;
    return false;
  }
  std::size_t& longest = todo.workloads[call.model].longest_prompt;
  if (call.form != Form::Findings) longest = std::max(longest, bytes);
  std::size_t& counted = queued_[call.job];
  if (counted == 0) todo.calls.push_back(call);
  if (counted <= follow_ups)
    count(call.model, follow_ups + 1 - std::exchange(counted, follow_ups + 1), bytes);
  return true;
}

void JobQueue::expect(const Call& call, const Digest& key, std::size_t bytes) {
  if (expected_.insert(key).second) count(call.model, 1, bytes);
}

void JobQueue::count(std::uint32_t model, std::size_t calls, std::size_t bytes) {
  todo.workloads[model].calls += calls;
  todo.workloads[model].prompt_bytes += calls * bytes;
}

}  // namespace solassay::jobs
