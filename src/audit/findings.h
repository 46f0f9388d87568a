#pragma once

#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "audit/suppressions.h"

namespace solassay::audit {

// Merges the rules' findings at one place, marks those that a comment covers, and gives them their
// fingerprints and their order. It moves from those that it keeps.
std::vector<Finding> finish(const syntax::Ast& ast, std::vector<Finding*> found,
                            const Settings& settings, Suppressions& suppressions);

// Makes one finding of those that several entry points have at one call, and of those with one
// cause, with a note for each of the others. A baseline knows them apart, so this comes after it.
void fold(std::vector<Finding>& findings);

// The worst first, and those of rules before a model's.
void put_in_order(std::vector<Finding>& findings);

}  // namespace solassay::audit
