#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/classify/classifier.h"

namespace solassay::bench::classify {

// A finding whose label is known.
struct Example {
  Claim claim;
  std::vector<std::string> accepted;  // The label, then other right answers. Empty text for none.
  std::string project;                // Its findings are alike, and so share a fold. May be empty.
};

struct Confusion {
  std::string expected;
  std::string given;
  std::size_t count = 0;
};

struct Calibration {
  std::size_t samples = 0;
  std::size_t right_now = 0;
  // These two are for the methods that have thresholds. The second is fitted to all the examples.
  std::optional<Thresholds> current;
  std::optional<Thresholds> fitted;
  // Each fold is labelled after fitting to the others: thresholds, or for the linear method all its
  // weights, with those examples as further references. None where nothing can be fitted.
  std::size_t folds = 0;
  std::size_t right_across_folds = 0;
  std::vector<Confusion> confusions;  // Across the folds if there are any, commonest first.
};

Calibration calibrate(const std::vector<Example>& examples, const Taxonomy& taxonomy,
                      const Settings& settings, const Embedder& embedder);

// Of labels that were given to the examples, with no folds.
Calibration assess(const std::vector<Example>& examples, const std::vector<Label>& labels);

}  // namespace solassay::bench::classify
