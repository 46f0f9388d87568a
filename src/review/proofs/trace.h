#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/json.h"

namespace solassay::review::proofs {

// Creation code in hexadecimal, up to the first address of a library.
struct Artifacts {
  std::vector<std::string> own;     // Of the contracts that the test defines.
  std::vector<std::string> target;  // Of the contract under test.
};

// The calls of one test function's run. They show what it did, however its text disguises it.
class Trace {
 public:
  // `test` is one of the `test_results` of `forge test --json -vvv`.
  Trace(const Json& test, const Artifacts& artifacts);

  [[nodiscard]] bool deploys_target() const { return deploys_target_; }
  // How it broke a rule on cheatcodes, or nothing.
  [[nodiscard]] std::string cheating() const;
  // Whether the failure began at an assertion of the test's own. `function` is the invariant that
  // failed, where several share the trace.
  [[nodiscard]] bool fails_at_assertion(const std::string& function,
                                        const std::string& reason) const;
  // The address that the fuzzer drew for this call and acted as, if no stranger could act as it.
  [[nodiscard]] std::string drawn_insider(const Json& call) const;

 private:
  void note_creations(const Artifacts& artifacts);

  std::vector<const Json*> nodes_;
  std::vector<const Json*> failures_;  // Forge's calls that failed, each with all that it called.
  bool deploys_target_ = false;
  std::set<std::string> targets_;  // The addresses of contracts that the test does not define.
  // Every contract, whoever deployed one, and the addresses that a target's constructor was given.
  std::set<std::string> insiders_;
};

}  // namespace solassay::review::proofs
