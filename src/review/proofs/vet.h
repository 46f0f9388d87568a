#pragma once

#include <optional>
#include <string>

#include "review/proofs/proof.h"
#include "review/proofs/target.h"

namespace solassay::review::proofs {

// Why the test must not or cannot be run, as far as its text tells.
std::optional<Proof> vet(const std::string& test, const Target& target);

}  // namespace solassay::review::proofs
