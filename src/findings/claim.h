#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/names.h"
#include "findings/line_range.h"

namespace solassay {

// What a model or a tool says about a contract, in its own words. Once it has a place in the
// sources and a severity, it is a `Finding`.
struct Claim {
  std::string name;           // The defect's type in the auditor's words, or a tool's check.
  std::string definition;     // That type in general.
  std::string manifestation;  // How it shows in this contract.
  std::size_t line = 0;       // 0 if the auditor names none.
  std::string function;       // As a model names it, where it is asked to.
  std::string tool;           // Empty for a model's.
  // Where it is, then the steps of the way there. Empty if the auditor was not asked for a place.
  std::vector<LineRange> places;

  // Adds a place that it does not have, up to a limit: a finding cannot be everywhere.
  void add_place(std::string_view file, std::size_t at) {
    constexpr std::size_t kMostPlaces = 16;
    LineRange place = LineRange::at(file, at);
    if (at != 0 && places.size() < kMostPlaces && std::ranges::find(places, place) == places.end())
      places.push_back(std::move(place));
  }

  friend bool operator==(const Claim&, const Claim&) = default;
};

// How one auditor's look at one file ended. Only `Answered` says anything about the contract.
enum class Outcome : std::uint8_t {
  Pending,
  Answered,
  Timeout,
  Truncated,
  Invalid,
  Refused,
  Error
};
inline constexpr Names<Outcome, 7> kOutcomes{
    "outcome", {"pending", "answered", "timeout", "truncated", "invalid", "refused", "error"}};

constexpr bool is_failure(Outcome outcome) {
  return outcome != Outcome::Pending && outcome != Outcome::Answered;
}

struct Review {
  Outcome outcome = Outcome::Pending;
  std::vector<Claim> findings;
  bool repaired = false;  // The JSON had to be recovered from a fence or other text.
  std::string problem;    // Why it failed.
};

}  // namespace solassay
