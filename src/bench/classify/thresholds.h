#pragma once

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

}  // namespace solassay::bench::classify
