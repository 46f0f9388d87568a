#include "bench/classify/svm.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "base/parallel.h"

namespace solassay::bench::classify {
namespace {

// What a misfit costs, against large weights. Accuracy is flat from 0.3 to 3.
constexpr float kCost = 2;
// Labels stop changing after about this many.
constexpr std::size_t kPasses = 6;

// The dual's diagonal term. An example of a rare class costs more, by the square root of its
// rarity: common defects would otherwise take every loosely worded finding.
std::vector<float> slacks_of(const std::vector<std::size_t>& classes, std::size_t count) {
  std::vector<float> sizes(count);
  for (const std::size_t one : classes) ++sizes[one];
  const float mean_size = static_cast<float>(classes.size()) / static_cast<float>(count);
  std::vector<float> slacks;
  slacks.reserve(classes.size());
  for (const std::size_t one : classes)
    slacks.push_back(1 / (2 * kCost * std::sqrt(mean_size / sizes[one])));
  return slacks;
}

// Every pass in an order of its own. The standard fixes this engine's output, but not `shuffle`'s.
std::vector<std::size_t> visits(std::size_t examples) {
  std::minstd_rand random;  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
  std::vector<std::size_t> order(examples);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::size_t> all;
  for (std::size_t pass = 0; pass < kPasses; ++pass) {
    for (std::size_t i = examples; i > 1; --i) std::swap(order[i - 1], order[random() % i]);
    all.insert(all.end(), order.begin(), order.end());
  }
  return all;
}

}  // namespace

Svm::Scores Svm::Group::evidence(const Features& features) const {
  Scores sums{};
  for (const Feature feature : features) {
    const Scores& row = weights[feature.index];
#pragma GCC unroll 16
    for (std::size_t k = 0; k < kGroup; ++k) sums[k] += row[k] * feature.value;
  }
  return sums;
}

void Svm::Group::add(const Features& features, const Scores& steps) {
  const Scores own = steps;  // A copy cannot alias a weight, so the loop is vectorised.
  for (const Feature feature : features) {
    Scores& row = weights[feature.index];
#pragma GCC unroll 16
    for (std::size_t k = 0; k < kGroup; ++k) row[k] += own[k] * feature.value;
  }
  std::ranges::transform(bias, steps, bias.begin(), std::plus{});
}

Svm::Svm(const std::vector<Features>& examples, const std::vector<std::size_t>& classes,
         std::size_t dimensions)
    : classes_(std::ranges::max(classes) + 1), groups_((classes_ + kGroup - 1) / kGroup) {
  const std::vector<float> slacks = slacks_of(classes, classes_);
  std::vector<float> curvatures;
  curvatures.reserve(examples.size());
  for (const Features& features : examples) {
    float square = 1;  // The bias is a feature that is always 1.
    for (const Feature& feature : features) square += feature.value * feature.value;
    curvatures.push_back(square + slacks[curvatures.size()]);
  }
  const std::vector<std::size_t> order = visits(examples.size());
  parallel_for(groups_.size(), [&](std::size_t index) {
    Group& group = groups_[index];
    group.weights.resize(dimensions);
    std::vector<Scores> duals(examples.size());
    for (const std::size_t i : order) {
      const Scores sums = group.evidence(examples[i]);
      Scores steps{};
      for (std::size_t k = 0; k < kGroup; ++k) {
        const float sign = classes[i] == (index * kGroup) + k ? 1 : -1;
        float& dual = duals[i][k];
        const float gradient = (sign * (sums[k] + group.bias[k])) - 1 + (slacks[i] * dual);
        const float next = std::max(dual - (gradient / curvatures[i]), 0.0F);
        steps[k] = sign * (next - dual);
        dual = next;
      }
      if (steps != Scores{}) group.add(examples[i], steps);
    }
  });
}

std::vector<float> Svm::evidence(const Features& features) const {
  std::vector<float> all;
  for (const Group& group : groups_)
    std::ranges::copy(group.evidence(features), std::back_inserter(all));
  all.resize(classes_);
  return all;
}

float Svm::bias(std::size_t of_class) const {
  return groups_[of_class / kGroup].bias[of_class % kGroup];
}

}  // namespace solassay::bench::classify
