#include "bench/calls.h"

#include <fmt/core.h>
#include <set>

#include "store/jobs.h"

namespace solassay::bench {
namespace {

// A task's id is its index among the calls.
class StoredWork final : public llm::Work {
 public:
  StoredWork(store::Store& store, const Study& study, const std::vector<Call>& calls,
             const llm::Budget& budget, const Observer& observer)
      : store_(store), study_(study), calls_(calls), budget_(budget), observer_(observer) {
    progress_.total = calls.size();
    for (const Candidate& candidate : study.models) {
      schemas_.push_back(auditors::reply_schema(candidate.model, candidate.bounds));
    }
  }

  llm::Input input(const llm::Task& task) override {
    llm::Prompt prompt = store::get_prompt(store_, call(task).job);
    prompt.schema = schemas_[task.model];
    prompt.repeat = call(task).repeat;
    return prompt;
  }

  void reserve(const llm::Task& task, double dollars) override {
    store::reserve(store_, task.id, call(task).job, dollars);
  }

  void record(const llm::Attempt& attempt) override {
    if (attempt.model.price) store::release(store_, attempt.task.id);
    store::put_attempt(store_, store::record_of(attempt, call(attempt.task).job));
  }

  void settle(const llm::Task& task, const llm::Reply& reply) override {
    const Review review = auditors::read_review(reply);
    store::put_review(store_, call(task).job, "", review);
    ++progress_.done;
    if (!is_failure(review.outcome)) return;
    ++progress_.failed;
    if (reported_.emplace(task.model, review.outcome).second) {
      notify(fmt::format("{}: first `{}` job: {}", study_.models[task.model].model.id,
                         kOutcomes[review.outcome], review.problem));
    }
  }

  void commit(std::optional<llm::Seconds> time_left) override {
    store_.commit();
    progress_.time_left = time_left;
    progress_.spent = budget_.spent();
    observer_.progress(progress_);
  }

  void notify(const std::string& line) override { observer_.note(line); }

 private:
  [[nodiscard]] const Call& call(const llm::Task& task) const {
    return calls_[static_cast<std::size_t>(task.id)];
  }

  store::Store& store_;
  const Study& study_;
  const std::vector<Call>& calls_;
  const llm::Budget& budget_;
  const Observer& observer_;
  std::vector<std::string> schemas_;
  std::set<std::pair<std::size_t, Outcome>> reported_;
  Progress progress_{.stage = "models"};
};

}  // namespace

std::vector<llm::Halt> run_calls(store::Store& store, const Study& study,
                                 const std::vector<Call>& calls, const llm::Scheduler& scheduler,
                                 const Observer& observer) {
  if (calls.empty()) return {};
  std::vector<llm::Model> models;
  models.reserve(study.models.size());
  for (const Candidate& candidate : study.models) models.push_back(candidate.model);
  std::vector<llm::Task> tasks;
  tasks.reserve(calls.size());
  for (const Call& call : calls) {
    tasks.push_back({call.model, static_cast<std::int64_t>(tasks.size())});
  }
  StoredWork work(store, study, calls, scheduler.budget, observer);
  return scheduler.run(models, tasks, work);
}

}  // namespace solassay::bench
