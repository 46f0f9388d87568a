#pragma once

#include "base/json.h"
#include "review/proofs/proof.h"
#include "review/proofs/trace.h"

namespace solassay::review::proofs {

// Reads the output of `forge test --json -vvv`.
Proof judge(const Json& suites, const Artifacts& artifacts, bool must_deploy);

}  // namespace solassay::review::proofs
