#pragma once

#include "base/json.h"
#include "prove/proof.h"
#include "prove/trace.h"

namespace solassay::prove {

// Reads the output of `forge test --json -vvv`.
Proof judge(const Json& suites, const Artifacts& artifacts, bool must_deploy);

}  // namespace solassay::prove
