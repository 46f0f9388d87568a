#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/error.h"
#include "jobs/observer.h"

namespace solassay::cli {

// Writes a result to standard output, as it is.
void print(std::string_view text);

// Standard error: messages, and progress that a terminal redraws and a log gets as plain lines.
class Console {
 public:
  Console();

  // Untrusted text is safe in all of these.
  void note(const std::string& line);
  void complain(const std::string& problem, const std::string& remedy);
  void progress(const jobs::Progress& progress);
  void clear_progress();

  // From now on the first SIGINT or SIGTERM asks for a clean stop, and the second exits at once.
  jobs::Observer observe();

 private:
  bool is_terminal_;
  bool progress_shown_ = false;
  std::string last_counts_;
  std::chrono::steady_clock::time_point last_time_;
};

}  // namespace solassay::cli
