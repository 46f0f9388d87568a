#pragma once

#include <string>
#include <string_view>

#include "findings/finding.h"

namespace solassay::auditors {

inline constexpr std::string_view kNative = "native";

// What `audit --all` finds in the text alone. A finding's name is its rule. If some of the text
// could not be analysed, the review has failed.
Review review_natively(const std::string& source);

// The subcategory of a rule; empty if there is no such rule.
std::string defect_of_rule(std::string_view rule);

}  // namespace solassay::auditors
