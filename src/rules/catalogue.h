#pragma once

#include <span>

#include "findings/rule.h"

namespace solassay::rules {

// Every rule, in the order of their files' names. The build generates the definition.
std::span<const Rule* const> catalogue();

}  // namespace solassay::rules
