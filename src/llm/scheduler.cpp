#include "llm/scheduler.h"

#include <algorithm>
#include <deque>
#include <map>

namespace solassay::llm {
namespace {

constexpr Seconds kTick{0.2};

std::optional<Seconds> time_left(const std::deque<Lane>& lanes, Seconds elapsed) {
  Seconds longest{0};
  for (const Lane& lane : lanes) {
    const auto left = lane.time_left(elapsed);
    if (!left) return std::nullopt;
    longest = std::max(longest, *left);
  }
  return longest;
}

}  // namespace

std::vector<Halt> Scheduler::run(const std::vector<Model>& models, const std::vector<Task>& tasks,
                                 Work& work) const {
  std::deque<Lane> lanes;
  for (const Task& task : tasks) {
    const Model& model = models[task.model];
    const auto found = std::ranges::find_if(lanes, [&](const Lane& l) { return l.serves(model); });
    (found != lanes.end() ? *found : lanes.emplace_back(model.provider, policy, work, budget))
        .add(model, task);
  }

  std::map<std::uint64_t, std::pair<Lane*, Lane::Flight>> flights;
  std::uint64_t tickets = 0;
  const Seconds start = transport.now();
  for (;;) {
    const Seconds now = transport.now();
    std::vector<std::pair<std::uint64_t, Request>> outgoing;
    std::optional<Seconds> wake;
    for (Lane& lane : lanes) {
      if (stop) break;
      while (auto call = lane.launch(now)) {
        flights.emplace(++tickets, std::pair(&lane, std::move(call->first)));
        outgoing.emplace_back(tickets, std::move(call->second));
      }
      if (const auto moment = lane.next_wake(now)) wake = std::min(wake.value_or(*moment), *moment);
    }
    // So a kill repeats only the calls in flight, and forgets no cost.
    work.commit(time_left(lanes, now - start));
    for (auto& [ticket, request] : outgoing) transport.send(ticket, std::move(request));
    if (flights.empty() && !wake) break;

    for (Arrival& arrival : transport.wait(wake ? std::min(kTick, *wake - now) : kTick)) {
      auto node = flights.extract(arrival.ticket);
      auto& [lane, flight] = node.mapped();
      lane->land(transport.now(), std::move(flight), std::move(arrival.response));
    }
  }

  std::vector<Halt> halts;
  for (Lane& lane : lanes) std::ranges::move(lane.close(stop), std::back_inserter(halts));
  work.commit(std::nullopt);
  return halts;
}

}  // namespace solassay::llm
