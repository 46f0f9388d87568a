#include "analysis/protocol/upgrades.h"

#include <array>

#include "base/text.h"

namespace solassay::analysis {

bool sets_implementation(const Contract& c, const Effect& write) {
  constexpr std::array<std::string_view, 2> kSlots{
      "360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc",
      "a3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50"};
  const Number* slot = c.number(c[c.terms().root(write.subject)].slot_number());
  return slot != nullptr && among(kSlots, lower(slot->hex()));
}

TermList code_places(Contract& c) {
  TermList places;
  for (const Entry& entry : c.entries()) {
    // ERC-1967 gives a beacon this function.
    if (c.ast.name(entry.function) == "implementation" && entry.trace->parameters.empty() &&
        c.is_address(entry.trace->result))
      std::ranges::copy(c.places_in(entry.trace->result), std::back_inserter(places));
    if (c.ast[entry.function].keyword != Keyword::Fallback) continue;
    for (const Effect* call : entry.calls) {
      if (delegates(*call->inst))
        std::ranges::copy(c.places_in(call->subject), std::back_inserter(places));
    }
  }
  return places;
}

bool upgrades_callee(const Message& message) {
  constexpr std::array<std::string_view, 4> kFunctions{"upgradeTo", "upgradeToAndCall",
                                                       "upgradeAndCall", "diamondCut"};
  return among(kFunctions, message.name);
}

bool is_used_up(Contract& c, const Entry& entry) {
  return any(c.facts().entries()[entry.index].locks, [&](const Lock& lock) {
    return !lock.is_released && any(c.entries().front().writes, [&](const Effect* write) {
      return write->subject == lock.place && write->value != Terms::kFalse;
    });
  });
}

}  // namespace solassay::analysis
