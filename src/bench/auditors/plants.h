#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "findings/claim.h"

namespace solassay::bench {

// At most `count` findings in Slither's form, each of which the source is known not to have. They
// follow from the text and the seed alone, so they say nothing of its label.
std::vector<Claim> false_findings(const std::string& source, std::size_t count, std::uint64_t seed);

}  // namespace solassay::bench
