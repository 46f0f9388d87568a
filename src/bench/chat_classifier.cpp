#include "bench/chat_classifier.h"

#include <fmt/core.h>
#include <algorithm>

#include "base/embedded.h"
#include "base/hash.h"
#include "base/text.h"
#include "jobs/preflight.h"
#include "jobs/worker.h"
#include "store/jobs.h"

namespace solassay::bench {
namespace {

constexpr std::size_t kQuotedBytes = 2500;
constexpr jobs::Call kLabelCall{.form = jobs::Form::Label};

}  // namespace

ChatClassifier::ChatClassifier(store::Store& store, const Study& study, const Taxonomy& taxonomy,
                               const llm::Scheduler& scheduler, const jobs::Observer& observer)
    : store_(store),
      study_(study),
      taxonomy_(taxonomy),
      scheduler_(scheduler),
      observer_(observer),
      model_(study.chat_classifier.value()) {
  for (const Defect& defect : taxonomy.defects()) {
    model_.bounds.labels.push_back(defect.id);
    definitions_ += fmt::format("{}{}: {}. {}", definitions_.empty() ? "" : "\n", defect.id,
                                defect.name, defect.definition);
  }
  model_.bounds.labels.emplace_back("none");
}

std::string ChatClassifier::identity() const {
  jobs::JobQueue queue(store_, {&model_, 1}, jobs::Retry::None);
  return hash_of({bytes_of(queue.key(kLabelCall, "")), embedded("prompts/classify.txt").text});
}

std::optional<classify::Label> ChatClassifier::label_of(const store::Job& job) {
  if (job.outcome != Outcome::Answered) {
    problem_ = store::get_review(store_, job.id).problem;
    return std::nullopt;
  }
  const jobs::Choice choice = jobs::read_label(store::get_answer(store_, job.id));
  const std::string reason = fmt::format("{} gives its cause as: {}", model_.model.id,
                                         shorten(choice.cause, kQuotedBytes / 10));
  if (lower(choice.label) == "none") return classify::Label{"", reason};
  if (const Defect* defect = taxonomy_.find(choice.label))
    return classify::Label{defect->id, reason};
  // As a failure, it is asked again in the next run.
  problem_ = "`label` is no id of the taxonomy";
  store::put_review(store_, job.id, {.outcome = Outcome::Invalid, .problem = problem_});
  return std::nullopt;
}

jobs::Todo ChatClassifier::plan(const std::vector<Claim>& claims, jobs::Retry retry,
                                std::vector<std::optional<classify::Label>>& labels) {
  jobs::JobQueue queue(store_, {&model_, 1}, retry);
  const review::Experiment form{
      .user = {std::string(trim(embedded("prompts/classify.txt").text)), {}},
      .schema_prompt = study_.experiments.front().schema_prompt};
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (labels[i]) continue;
    const std::string text = shorten(
        join({claims[i].name, claims[i].definition, claims[i].manifestation}, "\n"), kQuotedBytes);
    // The finding may not close the tag that it stands in.
    const llm::Prompt prompt =
        form.prompt(form.user, model_.model.provider.schema, queue.schema(kLabelCall),
                    {{"taxonomy", definitions_}, {"finding", replace_all(text, "</", "< /")}});
    const store::Job job = store::put_job(
        store_, queue.key(kLabelCall, hash_of({prompt.system, prompt.user})),
        prompt.system.empty() ? std::nullopt : std::optional(store_.put_text(prompt.system)),
        store_.put_text(prompt.user));
    if (!queue.post({.form = jobs::Form::Label, .job = job.id}, job.outcome,
                    prompt.system.size() + prompt.user.size()))
      labels[i] = label_of(job);
  }
  store_.commit();
  return std::move(queue.todo);
}

std::vector<std::optional<classify::Label>> ChatClassifier::classify(
    const std::vector<Claim>& claims) {
  std::vector<std::optional<classify::Label>> labels(claims.size());
  if (halt_) return labels;
  const std::vector<llm::Halt> halts =
      jobs::Worker{store_, {&model_, 1}, scheduler_, observer_}.run(
          plan(claims, jobs::Retry::All, labels),
          [&] { return plan(claims, jobs::Retry::None, labels); });
  plan(claims, jobs::Retry::None, labels);
  const auto failed = static_cast<std::size_t>(
      std::ranges::count_if(labels, [](const auto& label) { return !label; }));
  if (!halts.empty()) {
    halt_ = halts.front();
  } else if (failed > 0) {
    halt_ = {llm::Halt::Cause::Rejections, model_.model.id,
             fmt::format("as the classifier, it gave no label to {}: {}",
                         count_of(failed, "finding"), problem_),
             "run again, or choose another `--classifier`", failed};
  }
  return labels;
}

}  // namespace solassay::bench
