#include "review/stages/stored_replies.h"

#include <algorithm>
#include "store/conversations.h"

namespace solassay::review {
namespace {

jobs::ToolResult result_of(const proofs::Prover& prover, const proofs::Trial& trial) {
  const proofs::Proof proof = prover.run(trial);
  return {{.endpoint = prover.version(),
           .request = "solc " + trial.solc_version,
           .problem = proof.detail,
           .answer = proofs::kResults[proof.result],
           .body = proof.test},
          proof.result == proofs::Result::NotRun
              ? Review{.outcome = Outcome::Error, .problem = proof.detail}
              : Review{.outcome = Outcome::Answered}};
}

}  // namespace

void StoredReplies::note(store::JobId job, std::string title) {
  if (std::ranges::find(steps, job, &store::Step::job) == steps.end())
    steps.push_back({job, std::move(title)});
}

Answer StoredReplies::ask(const Question& question) {
  const llm::Prompt& prompt = question.prompt;
  jobs::Call call = asker_;
  call.form = question.form;
  const Digest key = queue_.key(call, question.identity);
  const auto texts = [&] {
    return std::pair(
        prompt.system.empty() ? std::nullopt : std::optional(store_.put_text(prompt.system)),
        store_.put_text(prompt.user));
  };
  std::optional<store::Job> job = store::find_job(store_, key);
  if (!job) job = store::put_job(store_, key, texts().first, texts().second);
  call.job = job->id;
  note(call.job, question.title);

  if (queue_.post(call, job->outcome, prompt.bytes(), question.follow_ups)) {
    // Its lines may have moved since the job was made.
    const auto [system, user] = texts();
    store::put_prompt(store_, call.job, {system, user});
    if (!prompt.conversation.tools.empty())
      store::put_conversation(store_, call.job, prompt.conversation);
    store::put_line_numbers(store_, call.job, question.numbers);
    return {.problem = "the call is still to be made"};
  }
  auto [tool_use, lacked_tools] = store::get_tool_use(store_, call.job);
  return {job->outcome,
          store::get_review(store_, call.job).problem,
          store::get_answer(store_, call.job),
          store::get_line_numbers(store_, call.job),
          std::move(tool_use),
          lacked_tools};
}

std::optional<proofs::Proof> StoredReplies::run(const proofs::Trial& trial) {
  const store::Job job = store::put_job(store_, digest_of({"forge", prover_->identity(trial)}),
                                        std::nullopt, store_.put_text(trial.test));
  note(job.id, prover_->halmos ? "Halmos" : "Forge");
  if (queue_.is_due(job)) {
    queue_.todo.trials.emplace(job.id,
                               [prover = prover_, trial] { return result_of(*prover, trial); });
    return std::nullopt;
  }
  const store::AttemptRecord attempt = store::get_attempts(store_, job.id).back();
  return proofs::Proof{proofs::kResults.parse(attempt.answer), attempt.problem, attempt.body};
}

}  // namespace solassay::review
