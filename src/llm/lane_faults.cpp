// What a lane does about each kind of reply: settle the task, try again, slow down or stop.
#include <fmt/core.h>
#include <algorithm>

#include "llm/context.h"
#include "llm/errors.h"
#include "llm/lane.h"

namespace solassay::llm {
namespace {

constexpr std::size_t kExhaustedInOutage = 25;
constexpr Seconds kTimeoutAllowance{900};
constexpr Seconds kLongestPause{900};
// With `backoff`, these outlast a limit by the minute.
constexpr int kMostFruitlessPauses = 10;
constexpr Seconds kBusyPause{0.01};

// Whether the server turned the request down, as opposed to the model declining to answer it.
bool is_rejection(const Reply& reply, const Response& response) {
  return reply.fault == Fault::Rejected || reply.fault == Fault::TooLong ||
         (reply.fault == Fault::Refused && response.status >= 400);
}

}  // namespace

void Lane::conclude(Queue& queue, Seconds now, const Flight& flight, const Attempt& attempt) {
  const Task& task = attempt.task;
  const Reply& reply = attempt.reply;
  switch (reply.fault) {
    case Fault::None:
    case Fault::Truncated:
      limiter_.answered(now, flight.level, task.model, attempt.reply_time(),
                        static_cast<double>(reply.usage.output_tokens));
      queue.answered = task;
      [[fallthrough]];
    case Fault::Refused:
    case Fault::Rejected:
    case Fault::TooLong:
      fruitless_pauses_ = 0;
      settle_held(queue, queue.exhausted);
      if (is_rejection(reply, attempt.response)) {
        reject(queue, flight, reply);
        return;
      }
      settle_held(queue, queue.rejected);
      if (!task.is_check) settle(task, reply);
      return;
    case Fault::Transient:
    case Fault::Blank:
    case Fault::Timeout:
      if (task.is_check) {
        halt_on_rejections(queue);
      } else {
        retry(queue, now, flight.entry, reply, attempt.response);
      }
      return;
    case Fault::Throttled:
      // To the back, so that one task that is always refused does not block the others.
      if (!task.is_check) queue.ready.push_back(flight.entry);
      throttle(now, flight, reply, attempt.response);
      return;
    case Fault::Unreachable:
      break;
    case Fault::Unsupported:
      work_around(queue, reply);
      break;
    case Fault::NoModel:
      halt(queue.halt, {.cause = Halt::Cause::NoModel,
                        .who = attempt.model.id,
                        .problem = fmt::format("{} at {}", reply.problem, attempt.url),
                        .remedy = "check the model's name and the base URL, which for most "
                                  "servers ends in `/v1`"});
      break;
    case Fault::Account:
      halt(halt_, {.cause = Halt::Cause::Account,
                   .who = provider_.name,
                   .problem = reply.problem,
                   .remedy = fmt::format("check the base URL, the key in {} and its credit, {}",
                                         attempt.model.provider.key_variable, kResume)});
      break;
  }
  if (!task.is_check) queue.ready.push_front(flight.entry);
}

void Lane::reject(Queue& queue, const Flight& flight, const Reply& reply) {
  Entry entry = flight.entry;
  const bool too_long = reply.fault == Fault::TooLong;
  entry.reply_limit = too_long && std::holds_alternative<Prompt>(flight.input)
                          ? lower_reply_limit(flight.model->max_tokens, reply.problem)
                          : std::nullopt;
  if (entry.task.is_check) {
    queue.check_limit = entry.reply_limit;
    if (!entry.reply_limit) halt_on_rejections(queue);
  } else if (entry.reply_limit) {
    queue.ready.push_front(entry);
  } else if (too_long && queue.answered) {
    settle(entry.task, reply);
  } else {
    queue.rejected.emplace_back(entry.task, reply);
  }
}

void Lane::halt_on_rejections(Queue& queue) {
  const Reply& last = queue.rejected.back().second;
  const std::string_view remedy =
      last.fault == Fault::TooLong
          ? "give the model a larger context (`--context` for Ollama, else on its server)"
          : "mend what the server names, in the model's settings or in the account";
  halt(queue.halt, {.cause = Halt::Cause::Rejections,
                    .who = queue.model->id,
                    .problem = fmt::format("{} calls in a row were rejected; the last: {}",
                                           queue.rejected.size(), last.problem),
                    .remedy = fmt::format("{}, {}", remedy, kResume)});
}

void Lane::retry(Queue& queue, Seconds now, Entry entry, const Reply& reply,
                 const Response& response) {
  if (reply.fault == Fault::Timeout) {
    entry.timed_out += queue.model->deadline;
    limiter_.timed_out();
  }
  const bool transient = reply.fault == Fault::Transient;
  if (++entry.tries < policy_.tries && entry.timed_out < kTimeoutAllowance) {
    // A fraction that differs by task keeps retries from arriving together.
    const double jitter = 1 - (static_cast<double>(entry.task.id % 16) / 64);
    const Seconds wait = transient ? backoff(entry.tries) * jitter : Seconds(0);
    queue.waiting.emplace(now + std::min(kLongestPause, response.retry_after.value_or(wait)),
                          entry);
    return;
  }
  if (!transient) {
    settle(entry.task, reply);
    return;
  }
  queue.exhausted.emplace_back(entry.task, reply);
  if (queue.exhausted.size() < kExhaustedInOutage) return;
  halt(queue.halt, {.cause = Halt::Cause::Outage,
                    .who = queue.model->id,
                    .problem = fmt::format("{} jobs in a row failed every try; the last: {}",
                                           kExhaustedInOutage, reply.problem),
                    .remedy = fmt::format("wait until the service works, {}", kResume)});
}

void Lane::throttle(Seconds now, const Flight& flight, const Reply& reply,
                    const Response& response) {
  // Beside calls that were accepted, a refusal means too many at once, and one fewer will do.
  const bool alone = flight.level == 1;
  if (alone) ++fruitless_pauses_;
  const Seconds pause =
      response.retry_after.value_or(alone ? backoff(fruitless_pauses_) : kBusyPause);
  limiter_.throttled(now, flight.level, pause);
  pause_until_ = std::max(pause_until_, now + pause);
  if (pause <= kLongestPause && fruitless_pauses_ < kMostFruitlessPauses) return;
  halt(halt_, {.cause = Halt::Cause::Outage,
               .who = provider_.name,
               .problem = "still rate limited: " + reply.problem,
               .remedy = fmt::format("wait for the quota to return, {}", kResume)});
}

void Lane::work_around(Queue& queue, const Reply& reply) {
  const Workaround workaround = reply.workaround.value();
  // A call that was in flight beside this one may have done it.
  if (!queue.workarounds.insert(workaround).second) return;
  work_.notify(fmt::format("{} refuses {}, and goes on without it ({})", queue.model->id,
                           what_is_refused(workaround), reply.problem));
  queue.model = std::make_shared<const Model>(with_workaround(*queue.model, workaround));
}

void Lane::settle(const Task& task, const Reply& reply) {
  work_.settle(task, reply);
  ++settled_;
}

void Lane::settle_held(Queue& queue, std::vector<std::pair<Task, Reply>>& held) {
  if (queue.halt) return;
  for (const auto& [task, reply] : held) settle(task, reply);
  held.clear();
}

void Lane::settle_at_end(Queue& queue) {
  settle_held(queue, queue.exhausted);
  // A small run may have too few jobs for a streak. What the server says of a prompt's length or
  // content is still that job's own.
  const auto is_unexplained = [](const auto& held) { return held.second.fault == Fault::Rejected; };
  const bool all_rejected = !queue.answered && queue.rejected.size() > 1 &&
                            std::ranges::all_of(queue.rejected, is_unexplained);
  if (all_rejected || queue.rejected.size() >= kRejectionsInStreak) halt_on_rejections(queue);
  settle_held(queue, queue.rejected);
}

void Lane::halt(std::optional<Halt>& slot, Halt why) {
  if (slot) return;
  work_.notify(fmt::format("{} stopped: {}", why.who, why.problem));
  slot = std::move(why);
}

}  // namespace solassay::llm
