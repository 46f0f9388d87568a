#pragma once

#include <string>
#include <vector>

#include "base/file.h"
#include "bench/classify/classifier.h"
#include "findings/claim.h"
#include "findings/taxonomy.h"

namespace solassay::bench::classify {

// A way to put a defect. A synonym has no definition.
struct Reference {
  Claim claim;
  std::string defect;  // Empty for a finding outside the taxonomy.
};

// Each defect's own name and definition, the bundled phrasings of the defects that the taxonomy
// shares with the bundled one, and the user's phrasings. The linear method also has the bundled
// labelled findings.
std::vector<Reference> read_references(const Taxonomy& taxonomy, const Settings& settings);

// Of all that is bundled, which labels rest on.
std::string bundled_references_hash();

// Lower-case words: `UncheckedCall` and `unchecked-call` give `unchecked call`.
std::string name_text(const Claim& claim);
// The name, then the definition.
std::string full_text(const Claim& claim);

// All three parts, as far as an embedder takes them.
std::string whole_text(const Claim& claim);

}  // namespace solassay::bench::classify
