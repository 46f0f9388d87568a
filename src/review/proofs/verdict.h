#pragma once

#include "base/json.h"
#include "review/proofs/proof.h"
#include "review/proofs/trace.h"

namespace solassay::review::proofs {

// Of several test functions, the one that decides. `otherwise` is for none.
Proof worst_of(std::vector<Proof> proofs, Proof otherwise);

// Reads the output of `forge test --json -vvv`.
Proof judge(const Json& suites, const Artifacts& artifacts, bool must_deploy);

}  // namespace solassay::review::proofs
