#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace solassay::bench::report {

// Round limits that hold some values, and where a value lies between them.
class Axis {
 public:
  static Axis linear(const std::vector<double>& values);
  // Logarithmic if the values span a factor of ten or more. Zero then has a place of its own.
  static Axis spread(const std::vector<double>& values);

  // From 0 to 100.
  [[nodiscard]] double at(double value) const;
  [[nodiscard]] bool is_logarithmic() const { return is_logarithmic_; }
  // Each with its `text`, and where it is `at`.
  [[nodiscard]] Json ticks() const;

 private:
  // These three are exponents on a logarithmic axis.
  double low_ = 0;
  double step_ = 1;
  int steps_ = 1;
  bool is_logarithmic_ = false;
  bool has_zero_ = false;  // In the place of the lowest power.
};

std::string percent(double position);

}  // namespace solassay::bench::report
