#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "jobs/observer.h"
#include "store/jobs.h"

// Jobs that a program on this machine does, such as Slither or Forge.
namespace solassay::jobs {

struct ToolResult {
  store::AttemptRecord attempt;  // Its job and its fault are filled in when it is stored.
  Review review;
};

// Each function may run on any thread.
using ToolJobs = std::map<store::JobId, std::function<ToolResult()>>;

// Ends the job.
void put_result(store::Store& store, store::JobId job, ToolResult result);

// Runs jobs in the background from the moment that it is made. Only the thread that made it
// touches the store.
class ToolPool {
 public:
  // `tool` is shown with the progress. By default there is a thread for each core.
  ToolPool(store::Store& store, std::string tool, ToolJobs jobs, const Observer& observer,
           std::optional<std::size_t> threads = std::nullopt);

  // Stores the results that have come.
  void collect();
  // Waits for the rest, and stores each as it comes.
  void finish();
  [[nodiscard]] bool is_finished() const { return progress_.done == progress_.total; }

 private:
  void work(const std::stop_token& token);

  store::Store& store_;
  std::string tool_;
  ToolJobs jobs_;
  const Observer& observer_;
  Progress progress_;
  bool was_finished_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  std::mutex mutex_;  // For the four below.
  ToolJobs::const_iterator next_;
  std::vector<std::pair<store::JobId, ToolResult>> results_;
  std::exception_ptr fault_;
  std::size_t working_ = 0;
  std::condition_variable changed_;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace solassay::jobs
