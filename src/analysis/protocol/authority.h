#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

// Who may do what, and how a stranger can get that far.
class Authority {
 public:
  // Storage that a check compares with the caller, or looks the caller up in.
  struct Role {
    TermId place;
    std::optional<std::size_t> caller_key;  // None if the place holds the address.
    const Entry* entry = nullptr;
    const Guard* check = nullptr;
  };
  // A write by which a stranger gives or takes away a role.
  struct Takeover {
    Use write;
    Role role;
    bool grants = false;
    bool is_enrolment = false;  // Callers only list themselves, as they may be meant to.
  };
  // A stranger's way to an operation.
  struct Opening {
    std::optional<Takeover> first;  // The role to take on the way, if there is a check.
  };

  explicit Authority(Contract& contract);

  [[nodiscard]] const std::vector<Role>& roles() const { return roles_; }
  [[nodiscard]] const std::vector<Takeover>& takeovers() const { return takeovers_; }
  // Whether some account is meant to have more rights than others.
  [[nodiscard]] bool has_administrator() const { return has_administrator_; }

  // With `first_come`, code that runs only once is open too.
  std::optional<Opening> opening(const Entry& entry, GuardId at, bool first_come = false);
  std::optional<Opening> opening(const Use& use) { return opening(*use.entry, use.effect->guards); }
  [[nodiscard]] bool is_privileged(const Entry& entry, GuardId at) const;
  // Whether it takes an administrator, and not just an account that one has given a credit.
  bool is_administrative(const Entry& entry, GuardId at);

  // Whether the contract has storage or funds, which a tool that only runs others' calls has not.
  [[nodiscard]] bool holds_something() const;
  // Whether ether is meant to stay between calls: some entry point books it, or just takes it.
  bool keeps_ether();
  // Whether it takes a caller's funds only to hand them on, and books nothing for anyone.
  bool is_router();
  // Whether an amount is booked against the caller in transient storage, to be settled before the
  // transaction ends.
  bool is_owed(const Entry& entry, std::span<const TermId> amounts);
  // Whether nothing about the call ties it to its caller, and it costs the caller nothing.
  bool is_anonymous(const Entry& entry, GuardId at);
  // Whether the caller pays in ether or tokens.
  bool is_paid(const Entry& entry, GuardId at);
  // Whether it checks that the caller has something on record, here or in a trusted contract.
  bool is_entitled(const Entry& entry, GuardId at);
  // Whether it checks a signature or a hash of its input, or has checks that are not known.
  // A listed hash proves nothing of a `subject` whose inputs it leaves out, as a market's id says
  // nothing of whose position is drawn on.
  bool wants_proof(const Entry& entry, GuardId at, TermId subject = {});
  // Whether the account is the caller, or has let the caller act for it.
  bool acts_for(const Entry& entry, GuardId at, TermId account);
  // Whether the value must be one that the caller cannot simply pick, as by a list or a signature.
  bool is_vetted(const Entry& entry, GuardId at, TermId value);
  // Whether it comes from a variable that the user vouches for.
  bool is_vouched_for(TermId value);
  // Whether the write makes a new record, and replaces none.
  bool is_fresh(const Use& write);

 private:
  void find_roles();
  void find_takeovers();
  bool is_set_up(const Entry& entry, bool needs_role);
  bool admits_strangers(TermId condition);
  std::vector<Role> roles_in(TermId atom);
  bool is_amount(TermId place);
  bool is_taken(TermId atom, std::optional<Takeover>* how = nullptr);
  std::optional<Takeover> judge(const Use& write, const Role& role);
  bool vets(TermId condition, TermId value);
  bool is_vetted_by(TermId condition, TermId value);
  bool is_self_service(TermId place);
  bool finds_administrator();

  Contract& c_;
  std::vector<Role> roles_;
  std::vector<Takeover> takeovers_;
  FlatMap<TermId, bool> amounts_;
  FlatMap<TermId, bool> administrative_;
  std::map<std::pair<TermId, TermId>, bool> vetted_;
  bool has_administrator_ = false;
  std::optional<bool> is_router_;
};

}  // namespace solassay::analysis
