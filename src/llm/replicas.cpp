#include "llm/replicas.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace solassay::llm {
namespace {

constexpr int kFailuresBeforeRest = 3;
constexpr Seconds kLongestRest{8};

}  // namespace

Seconds backoff(int failures) { return Seconds(std::min(30.0, std::ldexp(0.25, failures - 1))); }

Replicas::Replicas(const std::vector<std::string>& urls) {
  for (const std::string& url : urls) replicas_.push_back({.url = url});
}

std::optional<std::size_t> Replicas::choose(Seconds now, std::optional<std::size_t> avoid) const {
  const auto rank = [&](std::size_t i) { return std::tuple(i == avoid, replicas_[i].in_flight); };
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < replicas_.size(); ++i) {
    const Replica& replica = replicas_[i];
    if (replica.loading || now < replica.rest_until) continue;
    if (replica.suspect && replica.in_flight > 0) continue;
    if (!best || rank(i) < rank(*best)) best = i;
  }
  return best;
}

void Replicas::finished(std::size_t index, Seconds now, Fault fault) {
  Replica& replica = replicas_[index];
  --replica.in_flight;
  replica.loading = false;
  if (fault != Fault::Unreachable && fault != Fault::Transient && fault != Fault::Timeout) {
    replica.failures = 0;
    replica.suspect = false;
    return;
  }
  if (now < replica.rest_until) return;  // The calls that were in flight fail together.
  ++replica.failures;
  const bool others_serve = healthy() > (replica.suspect ? 0U : 1U);
  replica.suspect =
      fault == Fault::Unreachable || (replica.failures >= kFailuresBeforeRest && others_serve);
  if (!replica.suspect) return;
  replica.rest_until = now + std::min(kLongestRest, backoff(replica.failures));
  replica.loaded.reset();
}

std::size_t Replicas::healthy() const {
  return static_cast<std::size_t>(std::ranges::count(replicas_, false, &Replica::suspect));
}

std::optional<Seconds> Replicas::next_wake(Seconds now) const {
  std::optional<Seconds> wake;
  for (const Replica& replica : replicas_) {
    if (replica.rest_until > now && (!wake || replica.rest_until < *wake)) {
      wake = replica.rest_until;
    }
  }
  return wake;
}

}  // namespace solassay::llm
