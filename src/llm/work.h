#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "llm/budget.h"
#include "llm/message.h"
#include "llm/model.h"

namespace solassay::llm {

struct Task {
  std::size_t model = 0;  // An index into the scheduler's models.
  std::int64_t id = 0;    // The caller's own.
  // A call made only to learn whether the model still takes any. It is never settled.
  bool is_check = false;
};

// One call, as it went. It holds no key.
struct Attempt {
  Task task;
  const Model& model;  // As sent: a refused parameter is gone.
  const Input& input;
  const std::string& url;
  const Response& response;
  const Reply& reply;
  Charge charge;

  // Loading a model is not part of its reply time.
  [[nodiscard]] Seconds reply_time() const {
    return std::max(Seconds(0), response.elapsed - reply.loading);
  }
};

// The tasks' owner: it supplies inputs and keeps what comes back.
class Work {
 public:
  virtual ~Work() = default;

  virtual Input input(const Task& task) = 0;
  // A task that the model answered before this run, if any.
  virtual std::optional<Task> answered_before(std::size_t /*model*/) { return std::nullopt; }
  // A call is about to go out that may cost this much.
  virtual void reserve(const Task& task, double dollars) = 0;
  virtual void record(const Attempt& attempt) = 0;
  // The task is over, with the reply of its last attempt.
  virtual void settle(const Task& task, const Reply& reply) = 0;
  // Makes all of the above durable. Called before any call goes out, and a few times a second.
  virtual void commit(std::optional<Seconds> time_left) = 0;
  virtual void notify(const std::string& line) = 0;
};

// Why some tasks were left to run.
struct Halt {
  enum class Cause : std::uint8_t { Account, NoModel, Outage, Rejections, Cap, User };

  Cause cause = Cause::Outage;
  std::string who;  // A provider or a model.
  std::string problem;
  std::string remedy;
  std::size_t tasks_left = 0;
};

}  // namespace solassay::llm
