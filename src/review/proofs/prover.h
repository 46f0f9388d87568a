#pragma once

#include "review/proofs/compilers.h"
#include "review/proofs/forge.h"

namespace solassay::review::proofs {

// What runs a model's tests.
struct Prover {
  Forge forge;
  Compilers compilers;
};

}  // namespace solassay::review::proofs
