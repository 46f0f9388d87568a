#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analysis/access/locks.h"
#include "analysis/symbolic/places.h"

namespace solassay::analysis {

// Who gets past a condition, from the widest to the narrowest.
enum class Reach : std::uint8_t {
  Anyone,
  Takeable,    // Only the holder of a role, but anyone can take that role.
  Unknown,     // It rests on code that is missing.
  Once,        // Whoever comes first.
  Privileged,  // Only the holder of a role that the deployer or another holder gave.
};
inline constexpr Names<Reach, 5> kReaches{"reach",
                                          {"anyone", "takeable", "unknown", "once", "privileged"}};

struct EntryPoint {
  Trace trace;
  std::vector<Lock> locks;
  bool is_transaction = true;          // False for the creation code, and for an internal function.
  Reach past_proxies = Reach::Anyone;  // Who can have it run on the storage that counts.
};

// Who can reach each operation. It follows from the checks on the way and from who can write the
// state that they check, and never from a name. Every role starts as privileged, and stops being
// so when a write that grants it turns out to be open, until nothing changes.
class Access {
 public:
  struct Verdict {
    Reach reach = Reach::Anyone;
    GuardId guard;  // The check that decides it; none if a proxy makes it.
  };

  // See `Protocol::past_call`.
  using Callees =
      std::function<std::optional<Reach>(NodeId call, std::size_t position, bool by_answer)>;

  Access(const Terms& terms, std::span<const EntryPoint> entries, Callees callees,
         sema::Steps& steps);

  // A check after the effect counts too, since failing it undoes the effect.
  [[nodiscard]] Verdict of(std::size_t entry, GuardId guards) const;
  [[nodiscard]] bool is_open(std::size_t entry, const Effect& effect) const {
    return entries_[entry].is_transaction && of(entry, effect.guards).reach <= Reach::Takeable;
  }

  // Who gets past this condition alone.
  [[nodiscard]] Reach past(TermId condition) const { return at(condition).reach; }
  // Whether it is like `!configured || msg.sender == owner`, where nothing lowers the flag again.
  [[nodiscard]] bool is_open_until_set_up(TermId condition) const;
  // Who gets past all of these if `account` stands for the caller, and the sender is trusted.
  Reach past_if_caller(std::span<const TermId> conditions, TermId account, sema::Steps& steps);
  // Whether the write copies what a trusted place or contract holds under the same keys, so that
  // its caller decides nothing but the moment.
  [[nodiscard]] bool only_refreshes(const Effect& write) const;
  // Whether it is the sender, the origin or a signer, and on no path an address that the caller
  // picks.
  [[nodiscard]] bool is_caller(TermId id) const { return at(id).is_caller; }
  // Whether only the deployer and the privileged decide it.
  [[nodiscard]] bool is_trusted(TermId id) const { return at(id).is_trusted; }

 private:
  // What a term says of the caller and of trust, apart from being a condition.
  struct alignas(8) Traits {
    bool is_caller = false;
    bool names_caller = false;  // A list or a place that has the caller in it.
    bool is_trusted = false;    // Only the deployer and the privileged decide it.
    bool is_stored = false;     // Read from storage, whoever writes it.
    bool is_unknown = false;
    bool is_given = false;  // The caller has a say in it by its input.
    Reach reach = Reach::Anyone;
  };

  void judge(TermId id);
  void judge_again();
  void find_traits(TermId id, Traits& own) const;
  [[nodiscard]] bool lets_caller_pick(const Term& choice) const;
  [[nodiscard]] Reach reach_of(TermId id) const;
  [[nodiscard]] Reach membership(TermId value) const;
  [[nodiscard]] Reach answer_of(TermId result) const;
  [[nodiscard]] Reach comparison(const Term& term) const;
  [[nodiscard]] Reach equality(const Term& term) const;
  [[nodiscard]] const Traits& at(TermId id) const {
    return traits_[slot_after_none(id) < traits_.size() ? slot_after_none(id) : 0];
  }
  [[nodiscard]] bool is_reset(const Lock& lock) const;
  void judge_guards(std::size_t entry);
  bool open_writes(std::size_t entry);

  const Terms& terms_;
  std::span<const EntryPoint> entries_;
  Callees callees_;
  ByShape<bool, greater_of> granted_;    // Places in which anyone can store more than zero.
  FlatMap<TermId, TermId> open_values_;  // What anyone can store; none if it varies.
  std::vector<Traits> traits_;           // After those of none.
  std::vector<Table<GuardId, Verdict>> verdicts_;
  FlatSet<TermId> left_raised_;
  FlatSet<TermId> set_for_good_;
};

}  // namespace solassay::analysis
