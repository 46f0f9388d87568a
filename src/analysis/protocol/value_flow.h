#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// A place where funds depend on a number.
struct Stake {
  enum class Kind : std::uint8_t { Payment, Credit, Booking, Check };

  Kind kind = Kind::Payment;
  const Entry* entry = nullptr;
  const Effect* effect = nullptr;  // Null for a check.
  NodeId node;

  // Such as "this payment".
  [[nodiscard]] std::string_view words() const;
};

// The terms that are worked out from some values, also through storage and the arguments of `view`
// calls. A product with a span of time is an average, and no longer that value.
class ValueFlow {
 public:
  ValueFlow(Contract& contract, std::span<const TermId> sources);

  [[nodiscard]] bool reaches(TermId id) const {
    return id.index < reached_.size() && reached_[id.index];
  }

  // Payments, credits of accounts, amounts that other contracts book for an account, and checks
  // that guard those, in this order within each entry point.
  [[nodiscard]] std::vector<Stake> stakes() const;

 private:
  [[nodiscard]] bool follows(TermId id, const ByShape<bool, greater_of>& stored) const;
  void add_stakes(const Entry& entry, std::vector<Stake>& found) const;

  Contract& c_;
  std::vector<bool> reached_;
};

// The results of a call, which has one term for each that the code takes.
TermList results_of(const Contract& c, const Entry& entry, const Effect& call);

}  // namespace solassay::analysis
