#pragma once

#include <span>

#include "detectors/rule.h"

namespace solassay::detectors {

// Every rule, in the order of their files' names. The build generates the definition.
std::span<const Rule* const> catalogue();

}  // namespace solassay::detectors
