#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "llm/budget.h"
#include "llm/limiter.h"
#include "llm/replicas.h"
#include "llm/work.h"

namespace solassay::llm {

struct Policy {
  std::optional<std::size_t> concurrency;  // For each lane; else its provider's.
  int tries = 8;
};

// The tasks of one provider at one set of servers: their order, retries and pace.
class Lane {
 public:
  struct Entry {
    Task task;
    int tries = 0;
    Seconds timed_out{0};
    std::optional<std::size_t> failed_at;     // A replica.
    std::optional<std::int64_t> reply_limit;  // Once the model's own was found not to fit.
  };

  struct Flight {
    Entry entry;
    std::shared_ptr<const Model> model;
    Input input;
    std::size_t replica = 0;
    std::size_t level = 0;
    WorstCase reserved;
  };

  Lane(const Provider& provider, const Policy& policy, Work& work, Budget& budget);

  [[nodiscard]] bool serves(const Model& model) const;
  void add(const Model& model, const Task& task);

  // The next call, if the lane may start one now.
  std::optional<std::pair<Flight, Request>> launch(Seconds now);
  void land(Seconds now, Flight flight, Response response);

  // When the lane can next do something without a reply arriving, if ever.
  [[nodiscard]] std::optional<Seconds> next_wake(Seconds now) const;
  [[nodiscard]] std::optional<Seconds> time_left(Seconds elapsed) const;

  // Settles what was held back, unless the run was cut short, and says what is left and why.
  std::vector<Halt> close(bool interrupted);

 private:
  static constexpr std::size_t kRejectionsInStreak = 10;
  static constexpr std::string_view kResume = "then run the same command again";

  struct Queue {
    std::shared_ptr<const Model> model;
    std::deque<Entry> ready;
    std::multimap<Seconds, Entry> waiting;
    // Out of tries. They count as failures only once the model is seen not to be simply down.
    std::vector<std::pair<Task, Reply>> exhausted;
    // Rejected in a row. They too wait, until the fault is seen to be theirs and not every call's.
    std::vector<std::pair<Task, Reply>> rejected;
    std::optional<Task> answered;             // One that shows that the model has worked.
    std::optional<std::int64_t> check_limit;  // The `reply_limit` of the next check.
    std::set<Workaround> workarounds;
    std::size_t in_flight = 0;
    std::optional<Halt> halt;
    std::optional<double> unaffordable;

    [[nodiscard]] std::size_t left() const { return ready.size() + waiting.size() + in_flight; }
  };

  std::optional<std::pair<Flight, Request>> launch_from(Queue& queue, Seconds now);
  [[nodiscard]] static std::optional<Entry> next_entry(const Queue& queue, Seconds now);
  void conclude(Queue& queue, Seconds now, const Flight& flight, const Attempt& attempt);
  void reject(Queue& queue, const Flight& flight, const Reply& reply);
  void halt_on_rejections(Queue& queue);
  void retry(Queue& queue, Seconds now, Entry entry, const Reply& reply, const Response& response);
  void throttle(Seconds now, const Flight& flight, const Reply& reply, const Response& response);
  void work_around(Queue& queue, const Reply& reply);
  void settle(const Task& task, const Reply& reply);
  void settle_held(Queue& queue, std::vector<std::pair<Task, Reply>>& held);
  void settle_at_end(Queue& queue);
  void halt(std::optional<Halt>& slot, Halt why);

  Provider provider_;
  Policy policy_;
  Work& work_;
  Budget& budget_;
  Limiter limiter_;
  Replicas replicas_;
  std::map<std::size_t, Queue> queues_;  // By model.
  std::size_t last_model_ = 0;
  std::size_t in_flight_ = 0;
  std::size_t settled_ = 0;
  Seconds pause_until_{0};
  int fruitless_pauses_ = 0;
  std::optional<Seconds> unreachable_since_;
  std::optional<Halt> halt_;
};

}  // namespace solassay::llm
