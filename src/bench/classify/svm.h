#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "bench/classify/features.h"

namespace solassay::bench::classify {

// One linear support vector machine for each class against the rest, with a squared hinge loss. It
// is trained by dual coordinate descent (Hsieh and others, 2008) in a fixed order, so the same
// examples always give the same weights.
class Svm {
 public:
  Svm() = default;
  // Classes count from 0, and features are below `dimensions`.
  Svm(const std::vector<Features>& examples, const std::vector<std::size_t>& classes,
      std::size_t dimensions);

  // By class. The classes' scores are these plus their biases.
  [[nodiscard]] std::vector<float> evidence(const Features& features) const;
  [[nodiscard]] float bias(std::size_t of_class) const;

 private:
  // Classes are trained in groups, whose weights for one feature fill a cache line.
  static constexpr std::size_t kGroup = 16;
  using Scores = std::array<float, kGroup>;

  struct Group {
    std::vector<Scores> weights;  // By feature.
    Scores bias{};

    [[nodiscard]] Scores evidence(const Features& features) const;
    void add(const Features& features, const Scores& steps);
  };

  std::size_t classes_ = 0;
  std::vector<Group> groups_;
};

}  // namespace solassay::bench::classify
