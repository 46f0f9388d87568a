#include "analysis/protocol/handover.h"

#include <set>
#include <tuple>
#include <utility>

#include "analysis/protocol/authority.h"

namespace solassay::analysis {
namespace {

using To = Handover::To;

// Follows a call through the summaries of its callees.
class HandoverSearch {
 public:
  explicit HandoverSearch(Contract& contract) : c_(contract) {}

  Handover run(const OnwardCall& first) {
    Origin anyone{.is_sender = true};
    anyone.parameters.set();
    visit(first, anyone);
    while (!work_.empty() && found_.to != To::Stranger) {
      const auto [summary, strangers] = work_.back();
      work_.pop_back();
      for (const OnwardCall& call : summary->calls) {
        // A callee's own treasury is as trusted as a callee whose code is not known, and ether for
        // its sender goes to the project's contract that called it.

        const bool pays_own =
            call.kind == Message::Kind::Empty && !call.target.is_earlier &&
            (call.has_fixed_target || (call.target.is_sender && call.target.parameters.none()));
        if (!pays_own) visit(call, strangers);
      }
    }
    return found_;
  }

 private:
  void note(const Handover& one) {
    const auto rank = [](const Handover& of) {
      return std::tuple(of.is_certain(), of.to != To::Nobody && !of.needs_token_hook, of.to);
    };
    if (rank(one) > rank(found_)) found_ = one;
  }

  // `strangers` are those parameters of the function that makes the call which a stranger picks.
  void visit(const OnwardCall& call, const Origin& strangers) {
    c_.facts().steps().take();
    const auto is_picked = [&](const Origin& value) {
      return value.is_earlier || (value.is_sender && strangers.is_sender) ||
             (value.parameters & strangers.parameters).any();
    };
    const auto names_stranger = [&](Standard::Position at) {
      return at && *at < call.arguments.size() && is_picked(call.arguments[*at]);
    };
    if (is_picked(call.target)) {
      note({To::Stranger, false, call.node});
      return;
    }
    if (call.kind == Message::Kind::Raw ||
        (call.kind == Message::Kind::Empty && call.sends_ether)) {
      note({.to = To::Receiver, .call = call.node, .is_to_trusted = true});
      return;
    }
    Origin passed;
    for (std::size_t i = 0; i < std::min(call.arguments.size(), passed.parameters.size()); ++i)
      passed.parameters[i] = is_picked(call.arguments[i]);
    if (enter(call, passed) || call.standard == nullptr) return;
    const bool moves_tokens =
        call.kind == Message::Kind::Transfer || call.kind == Message::Kind::TransferFrom;
    const bool is_certain = call.standard->calls_receiver;
    if ((moves_tokens || is_certain) && names_stranger(call.standard->to))
      note({.to = To::Receiver,
            .needs_token_hook = !is_certain && call.has_fixed_target,
            .call = call.node,
            .is_by_token = !is_certain});
    if (moves_tokens && names_stranger(call.standard->from))
      note({.to = To::Payer,
            .needs_token_hook = call.has_fixed_target,
            .call = call.node,
            .is_by_token = true});
  }

  // Whether all the code that the call can run is known.
  bool enter(const OnwardCall& call, const Origin& passed) {
    bool is_known = !call.callees.empty();
    for (const Implementation& callee : call.callees) {
      const FunctionSummary* summary = c_.protocol.summary(callee);
      is_known = is_known && summary != nullptr;
      if (summary != nullptr && seen_.emplace(callee, passed.parameters.to_ulong()).second)
        work_.emplace_back(summary, passed);
    }
    return is_known;
  }

  Contract& c_;
  Handover found_;
  std::vector<std::pair<const FunctionSummary*, Origin>> work_;
  std::set<std::pair<Implementation, std::uint64_t>> seen_;
};

}  // namespace

Handover handover_of(Contract& c, const Entry& entry, const Effect& call) {
  // Before 0.5 nothing holds a callee to its `view`, so only a trusted one keeps to it.
  if (!call.can_reenter || (only_reads(c.ast, call) && !c.is_caller(call.subject)) ||
      delegates(*call.inst) || c[call.subject].is(Builtin::This) ||
      c.get<Authority>().is_vouched_for(call.subject))
    return {};
  return HandoverSearch(c).run(describe_call(c, entry, call));
}

bool is_locked_out(Contract& c, const Use& call, const Entry& other, GuardId at) {
  // What calls back is a contract.
  const auto refuses_contracts = [&](TermId test) {
    const auto is = [&](Builtin wanted) {
      return any(c[test].parts(), [&](TermId side) { return c[side].is(wanted); });
    };
    return c[test].token == TokenKind::EqualEqual && is(Builtin::Sender) && is(Builtin::Origin);
  };
  if (any(c.conditions(other, at), refuses_contracts)) return true;
  return any(c.facts().entries()[call.entry->index].locks, [&](const Lock& lock) {
    if (!is_held(c.terms(), *call.entry->trace, lock, call.entry->id_of(*call.effect)))
      return false;
    if (c.facts().is_stopped(other.index, lock, at)) return true;
    // The lock may come later on each branch, as when a helper takes it.
    const auto is_locked = [&](const Effect* effect) {
      c.facts().steps().take();
      return c.facts().is_stopped(other.index, lock, effect->guards);
    };
    return !other.writes.empty() && all(other.writes, is_locked) &&
           all(other.payments, [&](const Payment& payment) { return is_locked(payment.call); });
  });
}

}  // namespace solassay::analysis
