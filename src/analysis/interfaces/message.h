#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/interfaces/standards.h"
#include "analysis/symbolic/trace.h"

namespace solassay::analysis {

// Ether or tokens that a call moves.
struct Payment {
  const Effect* call = nullptr;
  TermId token;  // None for ether.
  TermId from;   // None for the contract's own.
  TermId to;
  TermId amount;
};

// What an external call says, however it is encoded: by the compiler, by `abi` or in assembly.
struct Message {
  enum class Kind : std::uint8_t {
    Empty,
    Transfer,      // Of the token standards.
    TransferFrom,  // Also the safe ones of ERC-721 and ERC-1155.
    Other,         // Any other function that the code chooses.
    Raw,           // Bytes that are not made here.
  };
  Kind kind = Kind::Empty;
  TermList arguments;
  std::string_view name;  // Of the function, where the code says it.
  const Standard* standard = nullptr;
  NodeId function;  // Its declaration, where the code names one.

  [[nodiscard]] bool is(Standard::Kind wanted) const {
    return standard != nullptr && standard->kind == wanted;
  }
  // None if it has no such argument.
  [[nodiscard]] TermId at(Standard::Position position) const {
    return position && *position < arguments.size() ? arguments[*position] : TermId{};
  }
};

Message message_of(const Terms& terms, const Effect& call);

void add_payments(const Terms& terms, const Effect& call, const Message& message,
                  std::vector<Payment>& payments);

// Whether the callee is static, or is declared so in a version that does not enforce it.
bool only_reads(const Ast& ast, const Effect& call);
// Whether the target's code runs on this contract's storage.
bool delegates(const ir::Inst& call);
// Whether a failure gives `false`, and does not revert.
bool is_low_level(const ir::Inst& call);

}  // namespace solassay::analysis
