#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "findings/claim.h"
#include "llm/work.h"
#include "store/store.h"

// Jobs, their attempts and their findings.
namespace solassay::store {

struct Job {
  JobId id{};
  Outcome outcome = Outcome::Pending;
};

std::optional<Job> find_job(Store& store, const Digest& key);
// The same, made if it is new.
Job put_job(Store& store, const Digest& key, std::optional<TextId> system, TextId user);
void set_key(Store& store, JobId job, const Digest& key);

// The system and user texts, without a schema.
llm::Prompt get_prompt(Store& store, JobId job);

struct PromptIds {
  std::optional<TextId> system;
  TextId user{};
};
PromptIds get_prompt_ids(Store& store, JobId job);
void put_prompt(Store& store, JobId job, PromptIds prompt);

// Ends the job or, with a pending review, reopens it.
void put_review(Store& store, JobId job, const Review& review);
Review get_review(Store& store, JobId job);

struct AttemptRecord {
  std::optional<JobId> job;
  std::string endpoint;
  std::string request;  // An outline; see `llm::request_outline`.
  int status = 0;
  std::string fault = "none";
  std::string problem;
  std::string served_by;
  double seconds = 0;
  llm::Usage usage;
  llm::Charge charge;
  std::string answer;
  std::string body;
  llm::ToolUse tool_use;
  bool lacked_tools = false;  // Its prompt had tools, and the model takes none.
};
// Only an excerpt is kept of a very long body, or of a long reply that failed.
AttemptRecord record_of(const llm::Attempt& attempt, std::optional<JobId> job);
void put_attempt(Store& store, const AttemptRecord& attempt);
std::vector<AttemptRecord> get_attempts(Store& store, JobId job);
// That of its last attempt.
std::string get_answer(Store& store, JobId job);
// Of its last attempt: the tools that it called, and whether it was asked without any.
std::pair<llm::ToolUse, bool> get_tool_use(Store& store, JobId job);
bool has_attempt_at(Store& store, const std::string& endpoint);

// A reservation lasts from a paid call's start until its attempt is stored.
void reserve(Store& store, std::int64_t task, std::optional<JobId> job, double dollars);
void release(Store& store, std::int64_t task);
// All that the store's calls have cost. Reservations that a killed process left become attempts.
double settle_spending(Store& store);

}  // namespace solassay::store
