#pragma once

#include "analysis/protocol/contract.h"

// Code behind a proxy: what replaces it, and what sets it up.
namespace solassay::analysis {

// Whether it writes the slot in which ERC-1967 keeps a proxy's implementation or its beacon.
bool sets_implementation(const Contract& c, const Effect& write);

// The storage that says which code the contract delegates to, or, as a beacon, has others run.
TermList code_places(Contract& c);

// Whether the call has another proxy or beacon replace its code.
bool upgrades_callee(const Message& message);

// Whether the creation code has already set a flag that lets the entry point run only once.
bool is_used_up(Contract& c, const Entry& entry);

}  // namespace solassay::analysis
