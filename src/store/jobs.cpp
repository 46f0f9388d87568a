#include "store/jobs.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/utf8.h"
#include "llm/exchange.h"
#include "store/conversations.h"
#include "store/sql.h"

namespace solassay::store {
namespace {

// A raw body is kept as evidence only, and so is all of a reply that failed.
constexpr std::size_t kKeptOfBody = limits::kMiB / 4;
constexpr std::size_t kKeptOfFailure = limits::kMiB / 32;

// The start and the end, where a reply has its answer and its usage.
std::string excerpt(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  return as_utf8(fmt::format("{}\n[{} bytes are not kept]\n{}", text.substr(0, bytes / 2),
                             text.size() - bytes, text.substr(text.size() - (bytes / 2))));
}

ClaimId put_claim(Store& store, const Claim& finding) {
  const std::string hash = bytes_of(digest_of({finding.tool, finding.name, finding.definition}));
  if (const auto known = store.integer("SELECT id FROM claims WHERE hash = ?", {Blob{hash}})) {
    return ClaimId{*known};
  }
  return ClaimId{
      store.insert("INSERT INTO claims (hash, tool, name, definition) VALUES (?, ?, ?, ?)",
                   {Blob{hash}, finding.tool, finding.name, finding.definition})};
}

}  // namespace

std::optional<Job> find_job(Store& store, const Digest& key) {
  std::optional<Job> known;
  store.each("SELECT id, outcome FROM jobs WHERE key = ?", {Blob{bytes_of(key)}},
             [&](const Row& row) { known = {row.as<JobId>(0), kOutcomes.parse(row.text(1))}; });
  return known;
}

Job put_job(Store& store, const Digest& key, std::optional<TextId> system, TextId user) {
  if (const auto known = find_job(store, key)) return *known;
  return {JobId{store.insert("INSERT INTO jobs (key, system, user) VALUES (?, ?, ?)",
                             {Blob{bytes_of(key)}, system, user})}};
}

void set_key(Store& store, JobId job, const Digest& key) {
  store.execute("UPDATE jobs SET key = ? WHERE id = ?", {Blob{bytes_of(key)}, job});
}

PromptIds get_prompt_ids(Store& store, JobId job) {
  PromptIds ids;
  store.each("SELECT system, user FROM jobs WHERE id = ?", {job},
             [&](const Row& row) { ids = {row.maybe<TextId>(0), row.as<TextId>(1)}; });
  return ids;
}

void put_prompt(Store& store, JobId job, PromptIds prompt) {
  store.execute("UPDATE jobs SET system = ?, user = ? WHERE id = ?",
                {prompt.system, prompt.user, job});
}

std::string get_answer(Store& store, JobId job) {
  return store.text("SELECT answer FROM attempts WHERE job = ? ORDER BY id", {job}).value_or("");
}

std::pair<llm::ToolUse, bool> get_tool_use(Store& store, JobId job) {
  std::pair<llm::ToolUse, bool> last;
  store.each("SELECT tool_use, lacked_tools FROM attempts WHERE job = ? ORDER BY id DESC LIMIT 1",
             {job}, [&](const Row& row) { last = {read_tool_use(row.text(0)), row.as<bool>(1)}; });
  return last;
}

bool has_attempt_at(Store& store, const std::string& endpoint) {
  return store.integer("SELECT 1 FROM attempts WHERE endpoint = ? LIMIT 1", {endpoint}).has_value();
}

llm::Prompt get_prompt(Store& store, JobId job) {
  llm::Prompt prompt;
  store.each(
      "SELECT s.body, u.body FROM jobs JOIN texts u ON u.id = user "
      "LEFT JOIN texts s ON s.id = system WHERE jobs.id = ?",
      {job}, [&](const Row& row) { prompt = {.system = row.text(0), .user = row.text(1)}; });
  prompt.conversation = get_conversation(store, job);
  return prompt;
}

void put_review(Store& store, JobId job, const Review& review) {
  store.execute("UPDATE jobs SET outcome = ?, repaired = ?, problem = ? WHERE id = ?",
                {kOutcomes[review.outcome], review.repaired, review.problem, job});
  std::size_t position = 0;
  for (const Claim& finding : review.findings) {
    store.execute("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?)",
                  {job, position++, put_claim(store, finding), finding.line, finding.manifestation,
                   ranges_text(finding.places)});
  }
}

Review get_review(Store& store, JobId job) {
  Review review;
  store.each("SELECT outcome, repaired, problem FROM jobs WHERE id = ?", {job},
             [&](const Row& row) {
               review = {.outcome = kOutcomes.parse(row.text(0)),
                         .repaired = row.as<bool>(1),
                         .problem = row.text(2)};
             });
  store.each(
      "SELECT name, definition, manifestation, line, tool, places FROM findings "
      "JOIN claims ON id = claim "
      "WHERE job = ? ORDER BY position",
      {job}, [&](const Row& row) {
        review.findings.push_back({row.text(0), row.text(1), row.text(2), row.as<std::size_t>(3),
                                   "", row.text(4), read_ranges(row.text(5))});
      });
  return review;
}

AttemptRecord record_of(const llm::Attempt& attempt, std::optional<JobId> job) {
  const auto* prompt = std::get_if<llm::Prompt>(&attempt.input);
  const llm::Reply& reply = attempt.reply;
  const bool failed = reply.fault != llm::Fault::None;
  return {.job = job,
          .endpoint = attempt.url,
          .request = prompt == nullptr ? "" : llm::request_outline(attempt.model, *prompt),
          .status = attempt.response.status,
          .fault = llm::kFaults[reply.fault],
          .problem = reply.problem,
          .served_by = reply.served_by,
          .seconds = attempt.reply_time().count(),
          .usage = reply.usage,
          .charge = attempt.charge,
          .answer = failed ? excerpt(reply.text, kKeptOfFailure) : reply.text,
          .body = reply.vectors.empty()
                      ? excerpt(attempt.response.body, failed ? kKeptOfFailure : kKeptOfBody)
                      : "",
          .tool_use = failed ? llm::ToolUse() : reply.tool_use,
          .lacked_tools =
              prompt != nullptr && !prompt->conversation.tools.empty() && !attempt.model.has_tools};
}

void put_attempt(Store& store, const AttemptRecord& attempt) {
  store.execute(
      "INSERT INTO attempts (job, endpoint, request, status, fault, problem, served_by, seconds, "
      "input_tokens, output_tokens, cost, cost_confirmed, answer, body, tool_use, lacked_tools) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {attempt.job, attempt.endpoint, store.put_text(attempt.request), attempt.status,
       attempt.fault, attempt.problem, attempt.served_by, attempt.seconds,
       attempt.usage.input_tokens, attempt.usage.output_tokens, attempt.charge.dollars,
       attempt.charge.confirmed, attempt.answer, Blob{attempt.body},
       attempt.tool_use.calls.empty() ? std::nullopt
                                      : std::optional(tool_use_text(attempt.tool_use)),
       attempt.lacked_tools});
}

std::vector<AttemptRecord> get_attempts(Store& store, JobId job) {
  std::vector<AttemptRecord> attempts;
  store.each(
      "SELECT endpoint, texts.body, status, fault, problem, served_by, seconds, input_tokens, "
      "output_tokens, cost, cost_confirmed, answer, attempts.body, tool_use FROM attempts "
      "LEFT JOIN texts ON texts.id = request WHERE job = ? ORDER BY attempts.id",
      {job}, [&](const Row& row) {
        attempts.push_back({job, row.text(0), row.text(1), row.as<int>(2), row.text(3), row.text(4),
                            row.text(5), row.real(6), llm::Usage{row.integer(7), row.integer(8)},
                            llm::Charge{row.real(9), row.as<bool>(10)}, row.text(11), row.text(12),
                            read_tool_use(row.text(13))});
      });
  return attempts;
}

void reserve(Store& store, std::int64_t task, std::optional<JobId> job, double dollars) {
  store.execute("INSERT OR REPLACE INTO reservations VALUES (?, ?, ?)", {task, job, dollars});
}

void release(Store& store, std::int64_t task) {
  store.execute("DELETE FROM reservations WHERE task = ?", {task});
}

double settle_spending(Store& store) {
  store.each("SELECT job, cost FROM reservations", {}, [&](const Row& row) {
    put_attempt(store, {.job = row.maybe<JobId>(0),
                        .fault = "interrupted",
                        .problem = "solassay was stopped during this call",
                        .charge = {.dollars = row.real(1), .confirmed = false}});
  });
  store.execute("DELETE FROM reservations", {});
  double spent = 0;
  store.each("SELECT total(cost) FROM attempts", {}, [&](const Row& row) { spent = row.real(0); });
  return spent;
}

}  // namespace solassay::store
