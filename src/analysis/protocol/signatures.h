#pragma once

#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// The signatures that entry points recover before they act.
struct Signatures {
  struct Recovery {
    const Entry* entry = nullptr;
    Site site;
    TermId digest;
    TermId s;
    TermList tests;                   // The atoms that have the signer in them.
    bool has_trusted_sender = false;  // Only a privileged account can present it.
  };

  explicit Signatures(Contract& contract);
  std::vector<Recovery> all;
};

// The writes by which a second call with the same signature fails, or changes nothing.
std::vector<const Effect*> writes_that_spend(Contract& c, const Signatures::Recovery& recovery);

}  // namespace solassay::analysis
