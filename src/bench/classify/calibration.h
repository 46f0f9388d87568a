#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/classify/decision.h"

namespace solassay::bench::classify {

// A finding whose label is known.
struct Sample {
  Evidence evidence;
  std::vector<std::string> accepted;  // The label, then other right answers. Empty text for none.
};

// Those that get the most samples right, in steps of 0.01; of several, the middle ones.
Thresholds fit_thresholds(const std::vector<Sample>& samples, Method method);

struct Confusion {
  std::string expected;
  std::string given;
  std::size_t count = 0;
};

struct Calibration {
  std::size_t samples = 0;
  Thresholds current;
  std::size_t right_now = 0;
  Thresholds fitted;  // To all of the samples.
  // Each fold is labelled with thresholds fitted to the others. Folds are balanced by label.
  std::size_t folds = 0;
  std::size_t right_across_folds = 0;
  std::vector<Confusion> confusions;  // Across the folds, commonest first.
};

Calibration calibrate(std::vector<Sample> samples, Method method, Thresholds current);

}  // namespace solassay::bench::classify
