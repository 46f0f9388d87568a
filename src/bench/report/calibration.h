#pragma once

#include <string>

#include "bench/classify/calibration.h"
#include "bench/classify/classifier.h"
#include "bench/report/report.h"

namespace solassay::bench::report {

// As a table or JSON.
std::string render(const classify::Calibration& calibration, const std::string& method,
                   const std::string& embedder, const Taxonomy& taxonomy, Format format);

struct JudgedExample {
  std::size_t line = 0;
  bool is_same = false;
  std::optional<bool> ruling;  // None if the judge gave none.
};

std::string render(const std::vector<JudgedExample>& examples, const std::string& judge,
                   Format format);

}  // namespace solassay::bench::report
