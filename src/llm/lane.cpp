#include "llm/lane.h"

#include <fmt/core.h>
#include <algorithm>

#include "llm/context.h"
#include "llm/exchange.h"

namespace solassay::llm {
namespace {

constexpr std::size_t kFirstLevel = 4;
// With this many tasks waiting to be retried, no fresh one starts.
constexpr std::size_t kMostWaiting = 32;
constexpr Seconds kUnreachablePatience{30};

Limiter limiter_for(const Provider& provider, const Policy& policy) {
  const std::size_t replicas = provider.urls.size();
  if (policy.concurrency) return {*policy.concurrency, *policy.concurrency, replicas};
  return {kFirstLevel * replicas, provider.concurrency * replicas, replicas};
}

// The model as this call is to send it: with a reply limit that fits beside the prompt.
std::shared_ptr<const Model> fitted(const Lane::Flight& flight) {
  const auto* prompt = std::get_if<Prompt>(&flight.input);
  if (prompt == nullptr) return flight.model;
  const std::int64_t limit =
      flight.entry.reply_limit.value_or(reply_limit_for(*flight.model, *prompt));
  if (limit == flight.model->max_tokens) return flight.model;
  auto model = std::make_shared<Model>(*flight.model);
  model->set_max_tokens(limit);
  return model;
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
  if (!queue.model) {
    queue.model = std::make_shared<const Model>(model);
    queue.answered = work_.answered_before(task.model);
  }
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

std::optional<Lane::Entry> Lane::next_entry(const Queue& queue, Seconds now) {
  if (queue.halt) return std::nullopt;
  if (queue.rejected.size() >= kRejectionsInStreak) {
    // One bad file, repeated, gives a streak too. So one call goes first that should succeed: a
    // prompt that was answered before, or else the one farthest from the streak.
    if (queue.in_flight > 0 || (!queue.answered && queue.ready.empty())) return std::nullopt;
    Task check = queue.answered ? *queue.answered : queue.ready.back().task;
    check.is_check = true;
    return Entry{.task = check, .reply_limit = queue.check_limit};
  }
  if (!queue.waiting.empty() && queue.waiting.begin()->first <= now)
    return queue.waiting.begin()->second;
  if (queue.ready.empty() || queue.waiting.size() >= kMostWaiting) return std::nullopt;
  return queue.ready.front();
}

std::optional<std::pair<Lane::Flight, Request>> Lane::launch_from(Queue& queue, Seconds now) {
  const std::optional<Entry> next = next_entry(queue, now);
  if (!next) return std::nullopt;
  const Entry& entry = *next;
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
  flight.model = fitted(flight);
  Request request = make_request(*flight.model, replica.url, flight.input);
  flight.reserved = budget_.worst_case(*flight.model, flight.input, request.body.size());
  if (!budget_.reserve(flight.reserved.dollars)) {
    queue.unaffordable = flight.reserved.dollars;
    return std::nullopt;
  }
  queue.unaffordable.reset();
  if (flight.reserved.dollars > 0) work_.reserve(entry.task, flight.reserved.dollars);

  if (preload) {
    replica.loaded = entry.task.model;
    replica.loading = true;
  } else if (entry.task.is_check) {
    queue.check_limit.reset();
  } else if (!queue.waiting.empty() && queue.waiting.begin()->first <= now) {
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
                        budget_.settle(model, flight.reserved, reply)};
  work_.record(attempt);
  flight.entry.failed_at = flight.replica;
  conclude(queue, now, flight, attempt);
}

std::optional<Seconds> Lane::next_wake(Seconds now) const {
  std::optional<Seconds> wake;
  const auto consider = [&](std::optional<Seconds> moment) {
    if (moment && *moment > now && (!wake || *moment < *wake)) wake = moment;
  };
  for (const auto& [model, queue] : queues_) {
    const bool has_work = queue.left() > 0 || queue.rejected.size() >= kRejectionsInStreak;
    if (halt_ || queue.halt || !has_work) continue;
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
    if (!halt_ && !interrupted) settle_at_end(queue);
    const std::size_t left = queue.left() + queue.exhausted.size() + queue.rejected.size();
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
