#include "bench/report/axis.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include "base/text.h"

namespace solassay::bench::report {
namespace {

// More ticks than these give would collide on a phone.
constexpr double kLinearSteps = 4;
constexpr double kMostPowers = 3;
constexpr double kRounding = 1e-9;

// With no exponent.
std::string tick_text(double value) {
  std::string text = fmt::format("{:.9f}", without_negative_zero(value, 9));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

Axis Axis::linear(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  const double rough =
      (most > least ? most - least : std::max(std::abs(most), kRounding * 1e3)) / kLinearSteps;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  Axis axis;
  for (const double multiple : {10, 5, 2, 1}) {
    if (multiple * power >= rough) axis.step_ = multiple * power;
  }
  axis.low_ = std::floor((least / axis.step_) + kRounding) * axis.step_;
  axis.steps_ =
      std::max(1, static_cast<int>(std::ceil(((most - axis.low_) / axis.step_) - kRounding)));
  return axis;
}

Axis Axis::spread(const std::vector<double>& values) {
  std::vector<double> positive = values;
  const bool has_zero = std::erase(positive, 0.0) > 0;
  if (positive.empty() || std::ranges::max(positive) < 10 * std::ranges::min(positive))
    return linear(values);
  const double low = std::floor(std::log10(std::ranges::min(positive)));
  const double powers = std::ceil(std::log10(std::ranges::max(positive))) - low;
  Axis axis;
  axis.is_logarithmic_ = true;
  axis.has_zero_ = has_zero;
  axis.step_ = std::ceil(powers / kMostPowers);
  axis.low_ = has_zero ? low - axis.step_ : low;
  axis.steps_ = static_cast<int>(std::ceil(powers / axis.step_)) + (has_zero ? 1 : 0);
  return axis;
}

double Axis::at(double value) const {
  if (is_logarithmic_ && value == 0) return 0;
  return ((is_logarithmic_ ? std::log10(value) : value) - low_) / (step_ * steps_) * 100;
}

Json Axis::ticks() const {
  Json ticks = Json::array();
  for (int i = 0; i <= steps_; ++i) {
    const double place = low_ + (i * step_);
    const double value = is_logarithmic_ ? std::pow(10, place) : std::round(place / step_) * step_;
    ticks.push_back({{"at", percent(100.0 * i / steps_)},
                     {"text", has_zero_ && i == 0 ? "0" : tick_text(value)}});
  }
  return ticks;
}

std::string percent(double position) { return fmt::format("{:.2f}", position); }

}  // namespace solassay::bench::report
