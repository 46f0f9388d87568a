#pragma once

#include <cstdint>
#include <vector>

#include "analysis/protocol/authority.h"

namespace solassay::analysis {

// The writes that a stranger can make and that look meant for someone else. Roles are apart, in
// `Authority::takeovers`.
class UnprotectedWrites {
 public:
  enum class Kind : std::uint8_t {
    Record,   // Another account's balance or allowance.
    Credit,   // An amount that can be spent later, for nothing.
    Setting,  // What an administrator would set.
  };
  struct Write {
    Kind kind = Kind::Setting;
    Use use;
    Authority::Opening opening;
    Use payout;  // A payment that the write decides, if any.
  };

  explicit UnprotectedWrites(Contract& contract);

  // By entry point, and the worst of each first.
  [[nodiscard]] const std::vector<Write>& writes() const { return writes_; }

 private:
  bool is_record(const Use& write);
  bool is_credit(const Use& write);
  bool is_setting(const Use& write);
  bool matters(const Use& write, bool is_given, bool is_keyed);
  bool is_passing(const Use& write);
  bool rests_on_state(const Use& write, bool is_given);

  bool is_callers_elsewhere(TermId place, std::size_t key);
  Use payout_by(TermId place);

  Contract& c_;
  Authority& authority_;
  std::vector<Write> writes_;
};

}  // namespace solassay::analysis
