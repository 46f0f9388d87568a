#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "bench/classify/references.h"

// From similarities to a label.
namespace solassay::bench::classify {

enum class Method : std::uint8_t {
  // Name with definition against the three nearest references of each defect, then the name alone.
  Blend,
  // The study's: the nearest name, then the nearest name with definition.
  TwoStage,
};
inline constexpr Names<Method, 2> kMethods{"classifier", {"blend", "two-stage"}};

struct Match {
  const Reference* nearest = nullptr;  // None if there was nothing to compare.
  double similarity = 0;
};

struct Evidence {
  Match name;
  Match definition;  // Of the name with the definition.
};

// The least similarity that each stage accepts.
struct Thresholds {
  double name = 0;
  double definition = 0;
};

struct Label {
  std::string defect;  // Empty if it is unassigned.
  std::string reason;
};

// The match of the first stage that accepts, if one does.
const Match* deciding_match(const Evidence& evidence, Method method, Thresholds thresholds);

Label label_of(const Evidence& evidence, Method method, Thresholds thresholds);

}  // namespace solassay::bench::classify
