#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "base/stop.h"
#include "llm/http.h"

namespace solassay::jobs {

struct Progress {
  std::string_view stage;
  std::size_t done = 0;
  std::size_t total = 0;
  std::size_t failed = 0;
  double spent = 0;
  std::optional<llm::Seconds> time_left;
};

// The user's end of long work.
struct Observer {
  const StopFlag& stop;
  Notify note;
  std::function<void(const Progress&)> progress;  // Called often.
};

}  // namespace solassay::jobs
