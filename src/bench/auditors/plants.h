#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "findings/claim.h"
#include "review/context/program_facts.h"

namespace solassay::bench {

// At most `count` findings in Slither's form, each of which one file of the case is known not to
// have. They follow from the code and the seed alone, so they say nothing of its label.
std::vector<Claim> false_findings(const review::context::ProgramFacts& program_facts,
                                  std::size_t count, std::uint64_t seed);

}  // namespace solassay::bench
