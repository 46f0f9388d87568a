#pragma once

#include <optional>

#include "analysis/protocol/contract.h"

// The forms that amounts take, whichever library does the arithmetic.
namespace solassay::analysis {

// The value without its conversions, and without SafeMath's short cut for zero.
TermId plain(const Contract& c, TermId value);

// `a * b / d`
struct Ratio {
  TermList factors;
  TermId divisor;
  bool is_rounded_down = false;  // Else it is not known which way it rounds.
};
std::optional<Ratio> ratio_of(const Contract& c, TermId value);

// What a write adds to its place or takes from it. None for any other write.
TermId change_of(const Contract& c, const Effect& write);

// Whether the place is kept for each account.
bool is_account_record(const Contract& c, TermId place);

// Whether the token can differ from call to call, so that the code must suit any of several.
inline bool is_one_of_many(const Contract& c, TermId token) {
  return c.has(token, Part::Input | Part::Pass);
}

// Whether the call is of ERC-20, through an interface that says no more of the token than that.
// ERC-721 has a `transferFrom` of the same selector, which returns nothing.
bool is_of_any_fungible(const Contract& c, const Effect& call);

}  // namespace solassay::analysis
