#pragma once

#include <cstdint>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// Whose code can run during a call, also through the project's other contracts.
struct Handover {
  enum class To : std::uint8_t {
    Nobody,
    Payer,     // The owner of tokens that are pulled, if the token tells it.
    Receiver,  // Of tokens or ether, or of bytes that the code does not make.
    Stranger,  // An address that a caller picks.
  };

  To to = To::Nobody;
  // It takes a hook in one ERC-20 token that the deployer chose, and few tokens have one.
  bool needs_token_hook = false;
  NodeId call;                 // The one that gives up control.
  bool is_to_trusted = false;  // Ether or bytes go to an address that the privileged chose.
  bool is_by_token = false;    // It takes a hook in an ERC-20 token, of one or of several.

  // Whether a caller's own code runs, whatever the tokens and the trusted contracts do.
  [[nodiscard]] bool is_certain() const {
    return to == To::Stranger || (to == To::Receiver && !is_by_token && !is_to_trusted);
  }
};

Handover handover_of(Contract& c, const Entry& entry, const Effect& call);

// Whether the callee cannot get to that point of the other entry and do anything there: a lock that
// is held during the call stops it, or the entry point admits no contract.
bool is_locked_out(Contract& c, const Use& call, const Entry& other, GuardId at);

}  // namespace solassay::analysis
