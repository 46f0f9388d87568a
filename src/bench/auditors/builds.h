#pragma once

#include <string>
#include <vector>

#include "bench/cases/case.h"
#include "review/proofs/compilers.h"

namespace solassay::bench {

// Files that one solc compiles together.
struct Build {
  review::proofs::Compiler compiler;
  std::vector<const CaseFile*> files;
};

// One build if a compiler suits all of the case, and else one for each compiler that some of it
// needs. If there is none for a file, the error names the case as `name`.
std::vector<Build> builds_of(const Case& code, const review::proofs::Compilers& compilers,
                             const std::string& name);

}  // namespace solassay::bench
