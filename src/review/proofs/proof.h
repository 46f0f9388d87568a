#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"

namespace solassay::review::proofs {

// Only the first says anything against the contract, and only the second anything for it.
enum class Result : std::uint8_t {
  Violated,
  Held,
  DidNotCompile,
  TimedOut,     // Or ran out of gas or memory.
  SetUpFailed,  // It reverted, and not at an assertion of its own.
  Refused,
  NotRun,  // For want of a test, a compiler or a working Forge.
};
inline constexpr Names<Result, 7> kResults{
    "result",
    {"violated", "held", "did-not-compile", "timed-out", "set-up-failed", "refused", "not-run"}};

struct Proof {
  Result result = Result::NotRun;
  std::string detail;  // The counterexample, the compiler's errors, or the cause.
  std::string test;
};

}  // namespace solassay::review::proofs
