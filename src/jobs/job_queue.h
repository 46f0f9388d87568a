#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "jobs/candidate.h"
#include "jobs/servers.h"
#include "jobs/tool_jobs.h"
#include "store/jobs.h"

namespace solassay::jobs {

// A job that is still to run.
struct Call {
  std::uint32_t model = 0;
  std::uint32_t repeat = 0;
  Form form = Form::Findings;
  store::JobId job{};
};

// What is still to run for one model, with the calls that must wait for others.
struct Workload {
  std::size_t calls = 0;
  std::size_t prompt_bytes = 0;
  std::size_t longest_prompt = 0;  // In bytes, of those that were fitted to the context.
  std::set<store::JobId> ended;    // A sample, from which to estimate the rest.
  std::optional<Call> answered;
};

struct Todo {
  std::vector<Call> calls;
  ToolJobs trials;                  // Forge's.
  std::vector<Workload> workloads;  // By model.
};

// Which failed jobs to run again.
enum class Retry : std::uint8_t {
  None,
  Faults,  // Errors and timeouts, which are the server's doing.
  All,
};

// Gives jobs their keys, and gathers those that have not ended.
class JobQueue {
 public:
  JobQueue(store::Store& store, std::span<const Candidate> candidates, Retry retry);

  // The model with the context that its server was last found to have.
  [[nodiscard]] const llm::Model& model(std::uint32_t index) const { return models_[index]; }
  const std::string& schema(const Call& call) { return setting(call).schema; }
  // If the store holds the job under a key that names no server, it is given this one.
  Digest key(const Call& call, const std::string& prompt_hash);

  // Whether the job is to run. A failed one is reopened if it is to be retried.
  bool is_due(const store::Job& job);
  // Whether the call's job is to run. It is queued once, however often it is posted.
  bool post(const Call& call, Outcome outcome, std::size_t bytes, std::size_t follow_ups = 0);
  // For a call that has no job yet.
  void expect(const Call& call, const Digest& key, std::size_t bytes);

  Todo todo;

 private:
  struct Setting {
    std::string schema;
    std::string hash;
    std::vector<std::string> serverless_hashes;  // See `claim_answer`.
  };
  const Setting& setting(const Call& call);
  void claim_answer(const Call& call, const Digest& serverless, const Digest& key);
  void count(std::uint32_t model, std::size_t calls, std::size_t bytes);

  store::Store& store_;
  std::span<const Candidate> candidates_;
  Retry retry_;
  std::vector<llm::Model> models_;
  std::vector<Servers> servers_;  // By model.
  std::map<std::tuple<std::uint32_t, std::uint32_t, Form>, Setting> settings_;
  std::unordered_map<store::JobId, std::size_t> queued_;  // With the calls counted for each.
  std::set<Digest> expected_;
};

}  // namespace solassay::jobs
