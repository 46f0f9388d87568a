#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "bench/cases/case.h"
#include "bench/suite/suite.h"
#include "findings/line_range.h"
#include "jobs/observer.h"
#include "sanitize/options.h"

namespace solassay::bench {

struct Side {
  // Empty if the pair has no such side. Pairs that name one folder share its cases.
  std::map<sanitize::Level, std::shared_ptr<const Case>> levels;
  std::optional<std::vector<LineRange>> place;  // None if a finding may be anywhere.
  std::size_t reading = 0;                      // Equal for sides that share their cases.
};

// A suite, read and sanitised.
struct Cases {
  std::vector<std::array<Side, 2>> pairs;  // The positive first.
  std::string suite_hash;
  std::vector<std::string> pair_hashes;
  // The author's word for each invented one. It is for the judge, and reaches no auditor.
  std::unordered_map<std::string, std::string> original_words;
};

// Refuses the suite if any case cannot be read, or has no such place as its pair names. The result
// is incomplete if the observer stops it.
Cases read_cases(const Suite& suite, const std::set<sanitize::Level>& levels, std::uint64_t seed,
                 const jobs::Observer& observer);

}  // namespace solassay::bench
