#pragma once

#include <string>

#include "base/file.h"
#include "review/proofs/forge.h"

namespace solassay::review::proofs {

// Runs a test's `check_` functions on symbolic arguments, confined as Forge is.
class Halmos {
 public:
  // An error if it cannot be found, or cannot be run confined.
  explicit Halmos(const std::string& program);

  [[nodiscard]] const std::string& version() const { return version_; }
  [[nodiscard]] std::string identity() const;

  // A counterexample counts only once Forge has replayed it, under all of Forge's rules for a test.
  // The proof then has the test with that replay.
  [[nodiscard]] Proof run(const Trial& trial, const Forge& forge) const;

 private:
  [[nodiscard]] Proof attempt(const Trial& trial, const Forge& forge, bool via_ir) const;

  fs::path program_;
  std::string version_;
};

}  // namespace solassay::review::proofs
