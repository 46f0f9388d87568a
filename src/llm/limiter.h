#pragma once

#include <cstddef>
#include <map>

#include "llm/http.h"

namespace solassay::llm {

// How many calls a lane may have in flight. It doubles until the service objects, settles just
// under the level that was refused, and tries that level again ever more rarely.
class Limiter {
 public:
  // Slowness never brings the limit under `fewest`, so that a slow replica idles no other.
  Limiter(std::size_t start, std::size_t most, std::size_t fewest);

  [[nodiscard]] std::size_t limit() const { return static_cast<std::size_t>(limit_); }

  // `level` is the number of calls that were in flight when this one started, itself included.
  void answered(Seconds now, std::size_t level, std::size_t model, Seconds elapsed, double tokens);
  void throttled(Seconds now, std::size_t level, Seconds pause);
  void timed_out();

 private:
  // Seconds for a token, averaged over windows of replies.
  struct Pace {
    double seconds = 0;
    double tokens = 0;
    std::size_t replies = 0;
    std::size_t window = 0;  // Fixed at its first reply: a doubling limit would outrun it.
    double best = 0;
  };

  void slow_down(double to);
  // Whether the server has begun to queue calls instead of refusing them.
  bool is_queueing(Pace& pace, Seconds elapsed, double tokens) const;

  double limit_;
  double most_;
  double fewest_;
  bool doubling_ = true;
  std::size_t refused_level_ = 0;  // 0 if none is known.
  Seconds hold_{0};
  Seconds hold_until_{0};
  Seconds latency_{0};
  std::map<std::size_t, Pace> paces_;
};

}  // namespace solassay::llm
