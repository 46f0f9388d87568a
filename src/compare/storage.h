#pragma once

#include <vector>

#include "analysis/protocol/storage_map.h"
#include "compare/hazard.h"

namespace solassay::compare {

struct StorageVersion {
  const sema::Program& program;
  NodeId contract;
  std::vector<analysis::StorageArea> areas;
};

// Each stored value of the old version that the new one would not read as it was written. Gaps may
// be used up, and transient storage does not last.
std::vector<Hazard> storage_hazards(const StorageVersion& old, const StorageVersion& now);

}  // namespace solassay::compare
