#pragma once

#include <vector>

#include "compare/hazard.h"
#include "inspect/surface.h"

namespace solassay::compare {

// What the new version of a contract loses in upgrade functions and guards, and the initialisers
// that it leaves open.
std::vector<Hazard> guard_hazards(const inspect::Surface& old, const inspect::Surface& now);

}  // namespace solassay::compare
