#pragma once

#include "solidity/ir/builder.h"

namespace solassay::ir {

// Replaces every `Get` and `Set` by values and phis, and drops the values that nothing uses.
void to_ssa(Function& function, const Variables& variables, sema::Steps& steps);

}  // namespace solassay::ir
