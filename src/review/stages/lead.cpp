#include "review/stages/lead.h"

#include <algorithm>

#include "base/text.h"
#include "findings/likeness.h"

namespace solassay::review {
namespace {

// Two wordings of one type of defect are about this alike, and two types seldom are.
constexpr double kSameType = 0.5;
constexpr double kSameAccount = 0.45;

bool has_same_cause(const Lead& known, const Lead& lead) {
  if (!known.site || !lead.site) return false;
  const Claim& a = known.claim;
  const Claim& b = lead.claim;
  const bool is_same_line = known.site->spot == lead.site->spot;
  if (is_same_line && lower(a.name) == lower(b.name)) return true;
  const bool is_same_type =
      likeness(a.name, b.name) >= kSameType ||
      likeness(a.name + " " + a.definition, b.name + " " + b.definition) >= kSameType;
  const bool is_same_account = likeness(a.manifestation, b.manifestation) >= kSameAccount;
  // Within one reply, two findings are two unless they are plainly one.
  if (known.part == lead.part) return is_same_line && is_same_type && is_same_account;
  if (is_same_line) return is_same_type || is_same_account;
  return known.site->function && known.site->function == lead.site->function && is_same_type &&
         is_same_account;
}

}  // namespace

void add_lead(std::vector<Lead>& leads, Lead lead) {
  const auto has_cause = [&](const Lead& known) {
    return known.stands() && lead.stands() && has_same_cause(known, lead);
  };
  // One on the very line comes before one that is only near.
  auto known = std::ranges::find_if(leads, [&](const Lead& one) {
    return has_cause(one) && one.site.value().spot == lead.site.value().spot;
  });
  if (known == leads.end()) known = std::ranges::find_if(leads, has_cause);
  if (known == leads.end()) {
    leads.push_back(std::move(lead));
    return;
  }
  for (const LineRange& place : lead.claim.places) known->claim.add_place(place.file, place.first);
  const auto is_said = [&](const Claim& claim) {
    return claim.manifestation == lead.claim.manifestation;
  };
  if (!is_said(known->claim) && std::ranges::none_of(known->variants, is_said))
    known->variants.push_back(std::move(lead.claim));
}

}  // namespace solassay::review
