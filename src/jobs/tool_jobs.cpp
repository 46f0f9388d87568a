#include "jobs/tool_jobs.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

namespace solassay::jobs {

void put_result(store::Store& store, store::JobId job, ToolResult result) {
  result.attempt.job = job;
  result.attempt.fault = is_failure(result.review.outcome) ? "rejected" : "none";
  store::put_attempt(store, result.attempt);
  store::put_review(store, job, result.review);
}

ToolPool::ToolPool(store::Store& store, std::string tool, ToolJobs jobs, const Observer& observer,
                   std::optional<std::size_t> threads)
    : store_(store),
      tool_(std::move(tool)),
      jobs_(std::move(jobs)),
      observer_(observer),
      progress_{.stage = tool_, .total = jobs_.size()},
      next_(jobs_.begin()),
      working_(std::min(jobs_.size(),
                        threads.value_or(std::max(1U, std::thread::hardware_concurrency())))) {
  for (std::size_t left = working_; left > 0; --left)
    threads_.emplace_back(std::bind_front(&ToolPool::work, this));
}

void ToolPool::work(const std::stop_token& token) {
  using Clock = std::chrono::steady_clock;
  std::unique_lock lock(mutex_);
  try {
    while (next_ != jobs_.end() && !fault_ && !observer_.stop && !token.stop_requested()) {
      const auto& [job, run] = *next_++;
      lock.unlock();
      const auto begun = Clock::now();
      ToolResult result = run();
      result.attempt.seconds = llm::Seconds(Clock::now() - begun).count();
      lock.lock();
      results_.emplace_back(job, std::move(result));
      changed_.notify_one();
    }
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    fault_ = std::current_exception();
  }
  --working_;
  changed_.notify_one();
}

void ToolPool::collect() {
  std::unique_lock lock(mutex_);
  auto results = std::exchange(results_, {});
  const std::exception_ptr fault = fault_;
  lock.unlock();
  for (auto& [job, result] : results) {
    if (is_failure(result.review.outcome) && ++progress_.failed == 1)
      observer_.note(result.review.problem);
    put_result(store_, job, std::move(result));
    ++progress_.done;
  }
  if (!results.empty()) store_.commit();
  if (fault) std::rethrow_exception(fault);
}

void ToolPool::finish() {
  for (bool is_idle = std::exchange(was_finished_, true); !is_idle;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return working_ == 0 || !results_.empty(); });
    is_idle = working_ == 0;
    lock.unlock();
    collect();
    if (progress_.done == 0) continue;
    progress_.time_left = (std::chrono::steady_clock::now() - start_) *
                          static_cast<double>(progress_.total - progress_.done) /
                          static_cast<double>(progress_.done);
    observer_.progress(progress_);
  }
}

}  // namespace solassay::jobs
