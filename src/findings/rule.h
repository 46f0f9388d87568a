#pragma once

#include <cstdint>
#include <string_view>

#include "base/names.h"

namespace solassay {

namespace analysis {
class Contract;
}
namespace rules {
class File;
class Findings;
}  // namespace rules

// From the worst.
enum class Severity : std::uint8_t { High, Medium, Low, Gas, Info };
inline constexpr Names<Severity, 5> kSeverities{"severity",
                                                {"high", "medium", "low", "gas", "info"}};

enum class Confidence : std::uint8_t { High, Medium, Low };
inline constexpr Names<Confidence, 3> kConfidences{"confidence", {"high", "medium", "low"}};

struct Rule {
  std::string_view id;
  std::string_view defect;
  Severity severity = Severity::Low;  // The worst that it gives.
  Confidence confidence = Confidence::High;
  std::string_view title;
  std::string_view why;
  std::string_view fix;
  // Members of a contract, or a whole file if they start with a pragma. Tests check both.
  std::string_view bad;
  std::string_view good;
  // The rules that say the same less exactly. At a place where this one reports, theirs become low.
  std::string_view supersedes;

  // One of these is set.
  void (*on_file)(const rules::File&, rules::Findings&) = nullptr;
  void (*on_contract)(analysis::Contract&, rules::Findings&) = nullptr;
};

}  // namespace solassay
