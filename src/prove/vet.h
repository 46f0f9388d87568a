#pragma once

#include <optional>
#include <string>

#include "prove/proof.h"
#include "prove/target.h"

namespace solassay::prove {

// Why the test must not or cannot be run, as far as its text tells.
std::optional<Proof> vet(const std::string& test, const Target& target);

}  // namespace solassay::prove
