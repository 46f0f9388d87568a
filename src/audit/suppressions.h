#pragma once

#include "audit/report.h"

namespace solassay::audit {

// Drops the findings that a `solassay-disable` or `slither-disable` comment covers, counts them,
// and warns of each of our own comments that is malformed.
void suppress(const syntax::Ast& ast, Report& report);

}  // namespace solassay::audit
