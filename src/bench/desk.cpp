#include "bench/desk.h"

#include <fmt/format.h>
#include <algorithm>

namespace solassay::bench {

void StoredDesk::note(store::JobId job, std::string title) {
  if (std::ranges::find(steps, job, &Step::job) == steps.end())
    steps.push_back({job, std::move(title)});
}

auditors::Answer StoredDesk::ask(const auditors::Question& question) {
  const llm::Prompt& prompt = question.prompt;
  Call call = asker_;
  call.form = question.form;
  const Digest key = agenda_.key(call, question.identity);
  const auto texts = [&] {
    return std::pair(
        prompt.system.empty() ? std::nullopt : std::optional(store_.put_text(prompt.system)),
        store_.put_text(prompt.user));
  };
  std::optional<store::Job> job = store::find_job(store_, key);
  if (!job) job = store::put_job(store_, key, texts().first, texts().second);
  call.job = job->id;
  note(call.job, question.title);

  if (agenda_.post(call, job->outcome, prompt.system.size() + prompt.user.size(),
                   question.follow_ups)) {
    // Its lines may have moved since the job was made.
    const auto [system, user] = texts();
    store_.execute("UPDATE jobs SET system = ?, user = ? WHERE id = ?", {system, user, call.job});
    store_.execute("INSERT OR REPLACE INTO numberings VALUES (?, ?)",
                   {call.job, fmt::format("{}", fmt::join(question.numbers, " "))});
    return {.problem = "the call is still to be made"};
  }
  auditors::Answer answer{
      job->outcome, store::get_review(store_, call.job).problem,
      store_.text("SELECT answer FROM attempts WHERE job = ? ORDER BY id", {call.job})
          .value_or("")};
  for (const std::string& number :
       split(store_.text("SELECT numbers FROM numberings WHERE job = ?", {call.job}).value_or(""),
             " "))
    answer.numbers.push_back(static_cast<std::uint32_t>(parse_number(number).value_or(0)));
  return answer;
}

std::optional<prove::Proof> StoredDesk::run(const prove::Trial& trial) {
  const store::Job job = store::put_job(store_, digest_of({"forge", forge_->identity(trial)}),
                                        std::nullopt, store_.put_text(trial.test));
  note(job.id, "Forge");
  if (agenda_.is_due(job)) {
    agenda_.todo.trials.emplace(job.id, trial);
    return std::nullopt;
  }
  const store::AttemptRecord attempt = store::get_attempts(store_, job.id).back();
  return prove::Proof{prove::kResults.parse(attempt.answer), attempt.problem};
}

}  // namespace solassay::bench
