#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "jobs/observer.h"
#include "store/jobs.h"

// Jobs that a program on this machine does, such as Slither or Forge.
namespace solassay::jobs {

struct ToolResult {
  store::AttemptRecord attempt;  // Its job and its fault are filled in when it is stored.
  Review review;
};

// Each function takes its job's text, and may run on any thread.
using ToolJobs = std::map<store::JobId, std::function<ToolResult(const std::string&)>>;

// Ends the job.
void put_result(store::Store& store, store::JobId job, ToolResult result);

// Runs them on every core, and stores each result as it comes. `tool` is shown with the progress.
void run_tool_jobs(store::Store& store, std::string_view tool, const ToolJobs& jobs,
                   const Observer& observer);

}  // namespace solassay::jobs
