#include "bench/score/statistics.h"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>

namespace solassay::bench::score {
namespace {

constexpr double kTiny = 1e-9;
constexpr int kLargestDenominator = 2000;
constexpr double kRoundingSteps = 1000;
constexpr double kMostExactWork = 4e6;
constexpr std::size_t kFewestForNormal = 100;

constexpr std::size_t kFewestToResample = 10;
constexpr std::size_t kResamples = 4000;
constexpr std::uint64_t kSeed = 2605'11163;

double z_of(double probability) { return quantile(boost::math::normal(), probability); }

// What to multiply the values by to make them whole, or nearly so.
double scale_for(const std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  for (int scale = 1; scale <= kLargestDenominator && scale * largest <= 2 * kRoundingSteps;
       ++scale) {
    const auto is_whole = [&](double v) { return std::abs(std::remainder(v * scale, 1.0)) < 1e-7; };
    if (scale * largest > 0.5 && std::ranges::all_of(values, is_whole)) return scale;
  }
  return kRoundingSteps / largest;
}

// The chance that a random subset of the weights sums to `bound` or less.
double subset_tail(const std::vector<std::size_t>& weights, std::size_t bound) {
  std::vector<double> chance(bound + 1);
  chance[0] = 1;
  for (const std::size_t weight : weights) {
    for (std::size_t sum = bound + 1; sum-- > 0;) {
      chance[sum] = (chance[sum] + (sum >= weight ? chance[sum - weight] : 0)) / 2;
    }
  }
  return std::accumulate(chance.begin(), chance.end(), 0.0);
}

}  // namespace

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void Sample::add(std::size_t cluster, double value) {
  const std::size_t place = places_.try_emplace(cluster, places_.size()).first->second;
  sums_.resize(places_.size());
  sizes_.resize(places_.size());
  sums_[place] += value;
  ++sizes_[place];
  ++size_;
}

double Sample::total() const { return std::accumulate(sums_.begin(), sums_.end(), 0.0); }

double Sample::variance() const {
  const auto clusters = static_cast<double>(sums_.size());
  if (clusters < 2) return 0;
  const double centre = mean();
  const double mean_size = static_cast<double>(size_) / clusters;
  double squares = 0;
  for (std::size_t i = 0; i < sums_.size(); ++i)
    squares += std::pow((sums_[i] - (sizes_[i] * centre)) / mean_size, 2);
  return squares / (clusters - 1);
}

double sign_flip_p(std::span<const double> differences) {
  std::vector<double> values;
  std::ranges::copy_if(differences, std::back_inserter(values),
                       [](double value) { return std::abs(value) > kTiny; });
  if (values.empty()) return 1;
  const double scale = scale_for(values);
  std::vector<std::size_t> weights;
  std::size_t above = 0;
  std::size_t below = 0;
  for (const double value : values) {
    weights.push_back(static_cast<std::size_t>(std::lround(std::abs(value) * scale)));
    (value > 0 ? above : below) += weights.back();
  }
  const std::size_t smaller = std::min(above, below);
  if (values.size() < kFewestForNormal ||
      static_cast<double>(smaller) * static_cast<double>(values.size()) <= kMostExactWork) {
    return std::min(1.0, 2 * subset_tail(weights, smaller));
  }
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return std::erfc(std::abs(std::accumulate(values.begin(), values.end(), 0.0)) /
                   std::sqrt(2 * squares));
}

std::optional<Interval> bootstrap_mean(const Sample& sample) {
  const std::size_t n = sample.sums().size();
  if (n < kFewestToResample) return std::nullopt;
  if (sample.variance() < kTiny * kTiny * kTiny) return Interval{sample.mean(), sample.mean()};
  // The standard fixes this engine's output, but not that of its distributions.
  std::mt19937_64 random(kSeed);  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
  std::vector<double> means(kResamples);
  for (double& resampled : means) {
    double size = 0;
    for (std::size_t i = 0; i < n; ++i) {
      const std::size_t drawn = ((random() >> 32U) * n) >> 32U;
      resampled += sample.sums()[drawn];
      size += sample.sizes()[drawn];
    }
    resampled /= size;
  }
  std::ranges::sort(means);
  constexpr std::size_t kTail = kResamples / 40;
  return Interval{means[kTail - 1], means[kResamples - kTail]};
}

std::optional<Interval> wilson(std::size_t successes, std::size_t trials) {
  if (trials == 0) return std::nullopt;
  const double z = z_of(1 - (kAlpha / 2));
  const auto n = static_cast<double>(trials);
  const auto k = static_cast<double>(successes);
  const double centre = (k + (z * z / 2)) / (n + (z * z));
  const double half = z * std::sqrt((k * (n - k) / n) + (z * z / 4)) / (n + (z * z));
  return Interval{successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half};
}

double mcnemar_p(std::size_t only_first, std::size_t only_second) {
  if (only_first == only_second) return 1;
  const boost::math::binomial tosses(static_cast<double>(only_first + only_second), 0.5);
  return std::min(1.0, 2 * cdf(tosses, static_cast<double>(std::min(only_first, only_second))));
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, p_values[order[rank]] * static_cast<double>(order.size() - rank));
    adjusted[order[rank]] = std::min(1.0, highest);
  }
  return adjusted;
}

Support support_of(double p, std::optional<Interval> interval, double null_value) {
  const bool by_test = p <= kAlpha;
  const bool by_interval =
      interval ? interval->low > null_value + kTiny || interval->high < null_value - kTiny
               : by_test;
  if (by_test != by_interval) return Support::Borderline;
  return by_test ? Support::Clear : Support::None;
}

std::optional<double> detectable_gap(std::size_t pairs, double deviation, std::size_t tests) {
  const double level = kAlpha / static_cast<double>(std::max<std::size_t>(tests, 1));
  // With k pairs that differ, no p-value is under 2 / 2^k.
  const double fewest = std::ceil(std::log2(2 / level));
  const auto n = static_cast<double>(pairs);
  if (n < fewest) return std::nullopt;
  const double by_spread = (z_of(1 - (level / 2)) + z_of(0.8)) * deviation / std::sqrt(n);
  // A pair's score moves in halves, and an exact test loses about one such step.
  return std::max(by_spread + (0.5 / n), fewest / 2 / n);
}

std::size_t pairs_to_detect(double gap, double deviation, std::size_t tests) {
  std::size_t pairs = 1;
  while (detectable_gap(pairs, deviation, tests).value_or(2 * gap) > gap)
    pairs += 1 + (pairs / 100);
  return pairs;
}

}  // namespace solassay::bench::score
