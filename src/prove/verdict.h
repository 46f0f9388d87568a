#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "prove/proof.h"

namespace solassay::prove {

// Reads the output of `forge test --json -vvv`. It goes by the traces, which show every call that
// was made, however the test's text disguises it. `own_code` is the creation code of the contracts
// that the test defines, in hexadecimal.
Proof judge(const Json& suites, const std::vector<std::string>& own_code, bool must_deploy);

}  // namespace solassay::prove
