#include "llm/lane.h"

#include <fmt/core.h>
#include <algorithm>

#include "llm/errors.h"
#include "llm/exchange.h"

namespace solassay::llm {
namespace {

constexpr std::size_t kFirstLevel = 4;
// With this many tasks waiting to be retried, no fresh one starts.
constexpr std::size_t kMostWaiting = 32;
constexpr std::size_t kExhaustedInOutage = 25;
constexpr Seconds kTimeoutAllowance{900};
constexpr Seconds kUnreachablePatience{30};
constexpr Seconds kLongestPause{900};
// With `backoff`, these outlast a limit by the minute.
constexpr int kMostFruitlessPauses = 10;
constexpr Seconds kBusyPause{0.01};
constexpr std::string_view kResume = "then run the same command again";

Limiter limiter_for(const Provider& provider, const Policy& policy) {
  const std::size_t replicas = provider.urls.size();
  if (policy.concurrency) return {*policy.concurrency, *policy.concurrency, replicas};
  return {kFirstLevel * replicas, provider.concurrency * replicas, replicas};
}

}  // namespace

Lane::Lane(const Provider& provider, const Policy& policy, Work& work, Budget& budget)
    : provider_(provider),
      policy_(policy),
      work_(work),
      budget_(budget),
      limiter_(limiter_for(provider, policy)),
      replicas_(provider.urls) {}

bool Lane::serves(const Model& model) const {
  return model.provider.name == provider_.name && model.provider.urls == provider_.urls;
}

void Lane::add(const Model& model, const Task& task) {
  Queue& queue = queues_[task.model];
  if (!queue.model) queue.model = std::make_shared<const Model>(model);
  queue.ready.push_back({.task = task});
}

std::optional<std::pair<Lane::Flight, Request>> Lane::launch(Seconds now) {
  // A dead replica's share of the calls would only queue at the others.
  const std::size_t room = policy_.concurrency.value_or(
      provider_.concurrency * std::min(replicas_.size(), replicas_.healthy() + 1));
  if (halt_ || now < pause_until_ || in_flight_ >= std::min(room, limiter_.limit())) {
    return std::nullopt;
  }
  // Models take turns, unless the server holds one at a time.
  auto next = provider_.one_model ? queues_.begin() : queues_.upper_bound(last_model_);
  for (std::size_t i = 0; i < queues_.size(); ++i, ++next) {
    if (next == queues_.end()) next = queues_.begin();
    Queue& queue = next->second;
    if (auto call = launch_from(queue, now)) {
      last_model_ = next->first;
      return call;
    }
    const bool unfinished = queue.in_flight > 0 || (!queue.halt && queue.left() > 0);
    if (provider_.one_model && unfinished) break;
  }
  return std::nullopt;
}

std::optional<std::pair<Lane::Flight, Request>> Lane::launch_from(Queue& queue, Seconds now) {
  const bool retry_due = !queue.waiting.empty() && queue.waiting.begin()->first <= now;
  if (queue.halt || (!retry_due && (queue.ready.empty() || queue.waiting.size() >= kMostWaiting))) {
    return std::nullopt;
  }
  const Entry entry = retry_due ? queue.waiting.begin()->second : queue.ready.front();
  const auto chosen = replicas_.choose(now, entry.failed_at);
  if (!chosen) return std::nullopt;
  Replicas::Replica& replica = replicas_[*chosen];

  Flight flight{.entry = entry,
                .model = queue.model,
                .input = work_.input(entry.task),
                .replica = *chosen,
                .level = in_flight_ + 1};
  const bool preload = provider_.is_ollama() && replica.loaded != entry.task.model &&
                       std::holds_alternative<Prompt>(flight.input);
  if (preload) flight.input = Preload{};
  Request request = make_request(*queue.model, replica.url, flight.input);
  flight.reserved = budget_.worst_case(*queue.model, flight.input, request.body.size());
  if (!budget_.reserve(flight.reserved)) {
    queue.unaffordable = flight.reserved;
    return std::nullopt;
  }
  queue.unaffordable.reset();
  if (flight.reserved > 0) work_.reserve(entry.task, flight.reserved);

  if (preload) {
    replica.loaded = entry.task.model;
    replica.loading = true;
  } else if (retry_due) {
    queue.waiting.erase(queue.waiting.begin());
  } else {
    queue.ready.pop_front();
  }
  ++replica.in_flight;
  ++queue.in_flight;
  ++in_flight_;
  return std::pair(std::move(flight), std::move(request));
}

void Lane::land(Seconds now, Flight flight, Response response) {
  const Task task = flight.entry.task;
  const Model& model = *flight.model;
  Queue& queue = queues_[task.model];
  const Reply reply = read_reply(model, flight.input, response);
  --in_flight_;
  --queue.in_flight;
  replicas_.finished(flight.replica, now, reply.fault);
  const std::string& url = replicas_[flight.replica].url;

  if (reply.fault != Fault::Unreachable || replicas_.healthy() > 0) {
    unreachable_since_.reset();
  } else if (!unreachable_since_) {
    unreachable_since_ = now;
  } else if (now - *unreachable_since_ >= kUnreachablePatience) {
    halt(halt_, {.cause = Halt::Cause::Outage,
                 .who = provider_.name,
                 .problem = fmt::format("cannot reach {}: {}", url, reply.problem),
                 .remedy = fmt::format("start the server, {}", kResume)});
  }
  if (std::holds_alternative<Preload>(flight.input)) {
    // Whatever went wrong will show in a real call, where it is handled.
    if (reply.fault != Fault::Unreachable) replicas_[flight.replica].loaded = task.model;
    return;
  }

  const Attempt attempt{task,
                        model,
                        flight.input,
                        url,
                        response,
                        reply,
                        budget_.settle(model, flight.reserved, reply.usage)};
  work_.record(attempt);
  flight.entry.failed_at = flight.replica;
  switch (reply.fault) {
    case Fault::None:
    case Fault::Truncated:
      limiter_.answered(now, flight.level, task.model, attempt.reply_time(),
                        static_cast<double>(reply.usage.value_or(Usage{}).output_tokens));
      [[fallthrough]];
    case Fault::Refused:
    case Fault::Rejected:
      fruitless_pauses_ = 0;
      settle_exhausted(queue);
      settle(task, reply);
      return;
    case Fault::Transient:
    case Fault::Blank:
    case Fault::Timeout:
      retry(queue, now, flight.entry, reply, response);
      return;
    case Fault::Throttled:
      // To the back, so that one task that is always refused does not block the others.
      queue.ready.push_back(flight.entry);
      throttle(now, flight, reply, response);
      return;
    case Fault::Unreachable:
      break;
    case Fault::Unsupported:
      drop_parameter(queue, reply);
      break;
    case Fault::NoModel:
      halt(queue.halt, {.cause = Halt::Cause::NoModel,
                        .who = model.id,
                        .problem = fmt::format("{} at {}", reply.problem, url),
                        .remedy = "check the model's name and the base URL, which for most "
                                  "servers ends in `/v1`"});
      break;
    case Fault::Account:
      halt(halt_, {.cause = Halt::Cause::Account,
                   .who = provider_.name,
                   .problem = reply.problem,
                   .remedy = fmt::format("check the base URL, the key in {} and its credit, {}",
                                         provider_.key_variable, kResume)});
      break;
  }
  queue.ready.push_front(flight.entry);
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

void Lane::drop_parameter(Queue& queue, const Reply& reply) {
  // Nothing is left to drop when a call that was in flight beside this one has done it.
  if (auto without = without_refused_parameter(*queue.model, reply.problem)) {
    work_.notify(fmt::format("{} refuses a parameter, and goes on without it ({})", without->id,
                             reply.problem));
    queue.model = std::make_shared<const Model>(std::move(*without));
  }
}

void Lane::settle(const Task& task, const Reply& reply) {
  work_.settle(task, reply);
  ++settled_;
}

void Lane::settle_exhausted(Queue& queue) {
  if (queue.halt) return;
  for (const auto& [task, reply] : queue.exhausted) settle(task, reply);
  queue.exhausted.clear();
}

void Lane::halt(std::optional<Halt>& slot, Halt why) {
  if (slot) return;
  work_.notify(fmt::format("{} stopped: {}", why.who, why.problem));
  slot = std::move(why);
}

std::optional<Seconds> Lane::next_wake(Seconds now) const {
  std::optional<Seconds> wake;
  const auto consider = [&](std::optional<Seconds> moment) {
    if (moment && *moment > now && (!wake || *moment < *wake)) wake = moment;
  };
  for (const auto& [model, queue] : queues_) {
    if (halt_ || queue.halt || queue.left() == 0) continue;
    consider(pause_until_);
    consider(replicas_.next_wake(now));
    if (!queue.waiting.empty()) consider(queue.waiting.begin()->first);
  }
  return wake;
}

std::optional<Seconds> Lane::time_left(Seconds elapsed) const {
  std::size_t left = 0;
  for (const auto& [model, queue] : queues_) left += halt_ || queue.halt ? 0 : queue.left();
  if (left == 0) return Seconds(0);
  if (settled_ == 0) return std::nullopt;
  return elapsed * static_cast<double>(left) / static_cast<double>(settled_);
}

std::vector<Halt> Lane::close(bool interrupted) {
  std::vector<Halt> halts;
  for (auto& [model, queue] : queues_) {
    if (!halt_ && !interrupted) settle_exhausted(queue);
    const std::size_t left = queue.left() + queue.exhausted.size();
    if (left == 0) continue;
    if (queue.halt) {
      halts.push_back(*queue.halt);
      halts.back().tasks_left = left;
    } else if (halt_) {
      halt_->tasks_left += left;
    } else if (queue.unaffordable && !interrupted) {
      halts.push_back(
          {.cause = Halt::Cause::Cap,
           .who = queue.model->id,
           .problem = fmt::format("the cost cap of ${:g} is reached: ${:.4f} is spent, "
                                  "and the next call may cost up to ${:.4f}",
                                  budget_.cap().value_or(0), budget_.spent(), *queue.unaffordable),
           .remedy = "run again with a higher `--max-cost`",
           .tasks_left = left});
    }
  }
  if (halt_ && halt_->tasks_left > 0) halts.push_back(*halt_);
  return halts;
}

}  // namespace solassay::llm
