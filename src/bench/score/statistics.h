#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

// Intervals are at 95%, and tests are two-sided.
namespace solassay::bench::score {

inline constexpr double kAlpha = 0.05;

struct Interval {
  double low = 0;
  double high = 0;
};

double mean(std::span<const double> values);

// One value for each pair. Pairs of a cluster are not independent, so tests and intervals take
// each cluster as one unit.
class Sample {
 public:
  void add(std::size_t cluster, double value);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] double total() const;
  [[nodiscard]] double mean() const { return total() / static_cast<double>(size_); }
  // These two are by cluster.
  [[nodiscard]] const std::vector<double>& sums() const { return sums_; }
  [[nodiscard]] const std::vector<double>& sizes() const { return sizes_; }
  // The variance that as many independent values as it has clusters would need, for their mean to
  // be as uncertain as its own.
  [[nodiscard]] double variance() const;

 private:
  std::map<std::size_t, std::size_t> places_;
  std::vector<double> sums_;
  std::vector<double> sizes_;
  std::size_t size_ = 0;
};

// The chance that random signs give a sum at least as far from zero. It is exact for multiples of
// one fraction, as differences of scores are; other values are first rounded to a thousandth of the
// largest. With a hundred values or more, and too many sums to count, it is the normal limit.
double sign_flip_p(std::span<const double> differences);

// The percentile bootstrap of the mean over clusters, with a fixed seed. There is none for under
// 10 of them, where it would be far too narrow.
std::optional<Interval> bootstrap_mean(const Sample& sample);

std::optional<Interval> wilson(std::size_t successes, std::size_t trials);

// From the counts of the two kinds of disagreement.
double mcnemar_p(std::size_t only_first, std::size_t only_second);

// Each p-value, adjusted so that the chance of any false rejection is its level.
std::vector<double> holm(std::span<const double> p_values);

// A test and an interval can disagree, where few pairs differ or the test is one of many.
enum class Support : std::uint8_t {
  None,
  Borderline,  // One of the two rules the null value out.
  Clear,       // The test does, and so does the interval if there is one.
};

Support support_of(double p, std::optional<Interval> interval, double null_value);

// The true mean that the sign-flip test finds four times in five, for `pairs` differences of this
// standard deviation, as one of `tests`. None if no gap could be significant.
std::optional<double> detectable_gap(std::size_t pairs, double deviation, std::size_t tests);

// The fewest pairs for which `gap` is detectable.
std::size_t pairs_to_detect(double gap, double deviation, std::size_t tests);

}  // namespace solassay::bench::score
