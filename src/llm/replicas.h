#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "llm/message.h"

namespace solassay::llm {

// The wait after the nth failure in a row: a quarter of a second, doubling up to 30.
Seconds backoff(int failures);

// The servers of one lane. A call goes to the least loaded; one that keeps failing is left for a
// growing time, then tried with a single call.
class Replicas {
 public:
  struct Replica {
    std::string url;
    std::size_t in_flight = 0;
    int failures = 0;  // In a row.
    bool suspect = false;
    Seconds rest_until{0};
    std::optional<std::size_t> loaded;  // The model that it was told to load.
    bool loading = false;
  };

  explicit Replicas(const std::vector<std::string>& urls);

  Replica& operator[](std::size_t index) { return replicas_[index]; }
  [[nodiscard]] std::size_t size() const { return replicas_.size(); }

  // `avoid` is chosen only if no other is fit.
  [[nodiscard]] std::optional<std::size_t> choose(Seconds now,
                                                  std::optional<std::size_t> avoid) const;
  void finished(std::size_t index, Seconds now, Fault fault);

  [[nodiscard]] std::size_t healthy() const;
  // The next moment after `now` at which a rest ends.
  [[nodiscard]] std::optional<Seconds> next_wake(Seconds now) const;

 private:
  std::vector<Replica> replicas_;
};

}  // namespace solassay::llm
