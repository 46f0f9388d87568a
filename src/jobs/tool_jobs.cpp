#include "jobs/tool_jobs.h"

#include <chrono>
#include <mutex>

#include "base/parallel.h"

namespace solassay::jobs {

void put_result(store::Store& store, store::JobId job, ToolResult result) {
  result.attempt.job = job;
  result.attempt.fault = is_failure(result.review.outcome) ? "rejected" : "none";
  store::put_attempt(store, result.attempt);
  store::put_review(store, job, result.review);
}

void run_tool_jobs(store::Store& store, std::string_view tool, const ToolJobs& jobs,
                   const Observer& observer) {
  using Clock = std::chrono::steady_clock;
  std::mutex mutex;
  Progress progress{.stage = tool, .total = jobs.size()};
  auto next = jobs.begin();
  const auto start = Clock::now();
  parallel_for(jobs.size(), [&](std::size_t /*index*/) {
    if (observer.stop) return;
    std::unique_lock lock(mutex);
    const auto& [job, run] = *next++;
    const std::string text = store::get_prompt(store, job).user;
    lock.unlock();
    const auto begun = Clock::now();
    ToolResult result = run(text);
    result.attempt.seconds = llm::Seconds(Clock::now() - begun).count();
    lock.lock();

    if (is_failure(result.review.outcome) && ++progress.failed == 1)
      observer.note(result.review.problem);
    put_result(store, job, std::move(result));
    store.commit();
    ++progress.done;
    progress.time_left = (Clock::now() - start) *
                         static_cast<double>(progress.total - progress.done) /
                         static_cast<double>(progress.done);
    observer.progress(progress);
  });
}

}  // namespace solassay::jobs
