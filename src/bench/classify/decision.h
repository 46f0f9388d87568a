#pragma once

#include <string>

#include "bench/classify/classifier.h"
#include "bench/classify/references.h"

// From similarities to a label.
namespace solassay::bench::classify {

struct Match {
  const Reference* nearest = nullptr;  // None if there was nothing to compare.
  double similarity = 0;
};

struct Evidence {
  Match name;
  Match definition;  // Of the name with the definition.
};

// The match of the first stage that accepts, if one does.
const Match* deciding_match(const Evidence& evidence, Method method, Thresholds thresholds);

Label label_of(const Evidence& evidence, Method method, Thresholds thresholds);

}  // namespace solassay::bench::classify
