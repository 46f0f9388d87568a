#pragma once

#include <string>

#include "bench/score/results.h"
#include "store/store.h"

namespace solassay::bench::report {

// Every source, prompt, reply and label behind the counts: JSON in the shape that
// `data/report/page.js` declares, gzipped, in Base64.
std::string packed_evidence(const score::Results& results,
                            const std::vector<store::Store*>& stores);

}  // namespace solassay::bench::report
