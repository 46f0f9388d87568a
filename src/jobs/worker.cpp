#include "jobs/worker.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include <unordered_set>

#include <bit>
#include "jobs/preflight.h"
#include "store/jobs.h"

namespace solassay::jobs {
namespace {

// A task's id is its index among the calls, which are followed by those answered before.
class StoredWork final : public llm::Work {
 public:
  StoredWork(store::Store& store, std::span<const Candidate> models, const Todo& todo,
             const llm::Budget& budget, const Observer& observer)
      : store_(store), models_(models), todo_(todo), budget_(budget), observer_(observer) {
    progress_.stage = todo.calls.front().form == Form::Match ? "judge" : "models";
    progress_.total = todo.calls.size();
  }

  std::optional<llm::Task> answered_before(std::size_t model) override {
    if (!todo_.workloads[model].answered) return std::nullopt;
    return llm::Task{model, static_cast<std::int64_t>(todo_.calls.size() + model)};
  }

  llm::Input input(const llm::Task& task) override {
    llm::Prompt prompt = store::get_prompt(store_, call(task).job);
    std::string& schema = schemas_[{task.model, call(task).form}];
    const Candidate& candidate = models_[task.model];
    if (schema.empty()) schema = reply_schema(candidate.model, candidate.bounds, call(task).form);
    prompt.schema = schema;
    prompt.repeat = call(task).repeat;
    return prompt;
  }

  void reserve(const llm::Task& task, double dollars) override {
    store::reserve(store_, task.id, job_of(task), dollars);
  }

  void record(const llm::Attempt& attempt) override {
    store::release(store_, attempt.task.id);
    if (attempt.reply.workaround == llm::Workaround::NoTools)
      note_tools(store_, attempt.model, false);
    store::put_attempt(store_, store::record_of(attempt, job_of(attempt.task)));
  }

  void settle(const llm::Task& task, const llm::Reply& reply) override {
    Review review = read_review(reply, call(task).form);
    // What a stage says is read from its reply, and only the job that sums them up has findings.
    if (call(task).form != Form::Findings) review.findings.clear();
    store::put_review(store_, call(task).job, review);
    ++progress_.done;
    if (!is_failure(review.outcome)) return;
    ++progress_.failed;
    if (reported_.emplace(task.model, review.outcome).second) {
      notify(fmt::format("{}: first `{}` job: {}", models_[task.model].model.id,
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
    const auto index = static_cast<std::size_t>(task.id);
    return index < todo_.calls.size() ? todo_.calls[index]
                                      : todo_.workloads[task.model].answered.value();
  }

  // The reply to a check is paid for, and is no job's answer.
  [[nodiscard]] std::optional<store::JobId> job_of(const llm::Task& task) const {
    return task.is_check ? std::nullopt : std::optional(call(task).job);
  }

  store::Store& store_;
  std::span<const Candidate> models_;
  const Todo& todo_;
  const llm::Budget& budget_;
  const Observer& observer_;
  std::map<std::pair<std::size_t, Form>, std::string> schemas_;
  std::set<std::pair<std::size_t, Outcome>> reported_;
  Progress progress_;
};

// Ollama sets memory aside for the context that it is asked for, and loads the model again when
// that changes. So it is asked for what the longest prompt needs, in doublings.
std::int64_t context_to_ask_for(store::Store& store, const llm::Model& model,
                                const Workload& work) {
  if (model.is_context_set || work.longest_prompt == 0) return model.context;
  const auto needed =
      std::bit_ceil((work.longest_prompt / 2) + static_cast<std::size_t>(model.max_tokens));
  return std::max(model.context,
                  std::min(static_cast<std::int64_t>(needed), known_context(store, model)));
}

std::vector<llm::Halt> run_calls(const Worker& worker, const Todo& todo) {
  const std::vector<Call>& calls = todo.calls;
  if (calls.empty()) return {};
  std::vector<llm::Model> models;
  models.reserve(worker.models.size());
  for (const Candidate& candidate : worker.models) {
    models.push_back(candidate.model);
    models.back().provider.concurrency = known_concurrency(worker.store, candidate.model);
    models.back().window = known_window(worker.store, candidate.model);
    models.back().has_tools = takes_tools(worker.store, candidate.model);
    models.back().context =
        context_to_ask_for(worker.store, candidate.model, todo.workloads[models.size() - 1]);
  }
  std::vector<llm::Task> tasks;
  tasks.reserve(calls.size());
  for (const Call& call : calls) {
    tasks.push_back({call.model, static_cast<std::int64_t>(tasks.size())});
  }
  StoredWork work(worker.store, worker.models, todo, worker.scheduler.budget, worker.observer);
  return worker.scheduler.run(models, tasks, work);
}

}  // namespace

std::vector<llm::Halt> Worker::run(Todo todo, const std::function<Todo()>& plan) const {
  std::vector<llm::Halt> halts;
  std::set<std::uint32_t> halted;
  while ((!todo.calls.empty() || !todo.trials.empty()) && !observer.stop) {
    std::ranges::move(run_calls(*this, todo), std::back_inserter(halts));
    ToolPool(store, "Forge", todo.trials, observer).finish();
    const std::vector<Call> tried = std::move(todo.calls);
    todo = plan();
    store.commit();
    if (todo.calls.empty()) continue;
    // A call that is asked for again did not run, so its model has stopped.
    std::unordered_set<store::JobId> again;
    for (const Call& call : todo.calls) again.insert(call.job);
    for (const Call& call : tried) {
      if (again.contains(call.job)) halted.insert(call.model);
    }
    std::erase_if(todo.calls, [&](const Call& call) { return halted.contains(call.model); });
  }
  return halts;
}

}  // namespace solassay::jobs
