#pragma once

#include "base/containers.h"
#include "solidity/syntax/ast.h"

namespace solassay::sema {

// A call's arguments in the order of the parameters of `callee`, which is a function, event, error
// or struct. Where a named one is missing there is none.
SmallVector<NodeId> ordered_arguments(const syntax::Ast& ast, NodeId call, NodeId callee,
                                      bool skips_first);

}  // namespace solassay::sema
