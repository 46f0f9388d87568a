#include "llm/limiter.h"

#include <algorithm>

namespace solassay::llm {
namespace {

// A refused probe costs one pause, so this many pauses between probes cost 5% at most.
constexpr double kPausesPerHold = 20;
constexpr double kRepliesPerHold = 4;
constexpr Seconds kLongestHold{600};

constexpr std::size_t kShortestWindow = 16;
constexpr double kQueueingRatio = 2;
constexpr double kCut = 0.75;
// Below this, differences in latency are noise.
constexpr double kNoiseSeconds = 0.05;

}  // namespace

Limiter::Limiter(std::size_t start, std::size_t most, std::size_t fewest)
    : limit_(static_cast<double>(std::min(start, most))),
      most_(static_cast<double>(most)),
      fewest_(static_cast<double>(fewest)) {}

void Limiter::slow_down(double to) {
  limit_ = std::min(limit_, std::max(fewest_, to));
  doubling_ = false;
}

void Limiter::answered(Seconds now, std::size_t level, std::size_t model, Seconds elapsed,
                       double tokens) {
  latency_ += (elapsed - latency_) / 8;
  if (is_queueing(paces_[model], elapsed, tokens)) {
    slow_down(limit_ * kCut);
    return;
  }
  if (now < hold_until_) return;
  if (refused_level_ != 0 && level >= refused_level_) {
    refused_level_ = 0;
    doubling_ = true;
  }
  limit_ = std::min(most_, limit_ + (doubling_ ? 1 : 1 / limit_));
}

void Limiter::throttled(Seconds now, std::size_t level, Seconds pause) {
  if (now >= hold_until_) {
    const bool probe_failed = refused_level_ != 0 && level <= refused_level_;
    const Seconds first_hold = std::max(pause * kPausesPerHold, latency_ * kRepliesPerHold);
    hold_ = std::min(kLongestHold, probe_failed ? std::max(hold_ * 2, first_hold) : first_hold);
    hold_until_ = now + hold_;
  }
  limit_ = std::max(1.0, std::min(limit_, static_cast<double>(level) - 1));
  refused_level_ = limit() + 1;
  doubling_ = false;
}

void Limiter::timed_out() { slow_down(limit_ - 1); }

bool Limiter::is_queueing(Pace& pace, Seconds elapsed, double tokens) const {
  pace.seconds += elapsed.count();
  pace.tokens += std::max(tokens, 1.0);
  if (pace.replies == 0) pace.window = std::max(kShortestWindow, limit());
  if (++pace.replies < pace.window) return false;
  const double mean = pace.seconds / pace.tokens;
  const bool slow = pace.best > 0 && limit() > 1 && mean > pace.best * kQueueingRatio &&
                    pace.seconds > kNoiseSeconds * static_cast<double>(pace.replies);
  // The best pace fades, or a service that has simply become slower would be held at one call.
  const double faded = pace.best * (slow ? 1.1 : 1);
  pace = {.best = pace.best == 0 || limit() == 1 ? mean : std::min(faded, mean)};
  return slow;
}

}  // namespace solassay::llm
