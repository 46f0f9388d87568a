#include "analysis/protocol/authority.h"
#include "analysis/protocol/handover.h"

#include "rules/findings.h"

namespace solassay::rules::reentrancy {
namespace {

using To = Handover::To;

// A call that can re-enter, and what its entry point does around it.
class Window {
 public:
  Window(Contract& contract, const Entry& entry, const Effect& call)
      : c_(contract), entry_(entry), call_(call) {
    c_.facts().steps().take(entry.trace->effects.size() / 4);
    const auto after = effects_after(*entry.trace, entry.id_of(call));
    for (const Effect* write : entry.writes) {
      if (write < &call) before_.push_back(write);
      if (write > &call && after[entry.id_of(*write)] && !c_.is_release({&entry, write}))
        after_.push_back(write);
    }
  }

  // The first write that comes too late for a value that the call, or the write itself, rests on,
  // with an entry point that can use that value meanwhile.
  std::pair<const Effect*, const Entry*> exploit(To callee) {
    for (const Effect* write : after_) {
      if (const Entry* back = callee == To::Stranger ? surplus_reader(*write) : nullptr)
        return {write, back};
      if (!is_lost_update(*write) &&
          (callee == To::Payer || raises_credit(*write) || !was_read_before_call(*write)))
        continue;
      if (const Entry* back = reentry_point(*write)) return {write, back};
    }
    return {};
  }

  // Whether the call pays out an account's own record, which the write then lowers.
  bool pays_twice(const Effect& write) {
    const auto is_sized_by_it = [&](TermId part) { return is_stale(part, write); };
    return !c_.is_fixed(write.subject) && !c_.adds(write) &&
           any(entry_.payments, [&](const Payment& payment) {
             return !payment.from &&
                    (any(c_.values_in(payment.amount), is_sized_by_it) ||
                     (c_.subtracts(write) && c_.mentions(write.value, payment.amount)));
           });
  }

 private:
  // It prefers the same entry point.
  const Entry* reentry_point(const Effect& write) {
    const Entry* found = nullptr;
    for (const Use& read : c_.reads_of(write.subject)) {
      const Entry& other = *read.entry;
      if ((found != nullptr && &other != &entry_) || !other.is_transaction || !other.acts() ||
          is_stopped(other, read.effect->guards, write))
        continue;
      if (&other == &entry_) return &other;
      if (!c_.get<Authority>().is_administrative(other, read.effect->guards)) found = &other;
    }
    return found;
  }

  [[nodiscard]] bool is_old(TermId load) const {
    return c_.is_stored(load) && c_[load].time() < c_[call_.result].time();
  }

  // Whether every path to the call has already written the place.
  bool is_settled(TermId place) {
    const auto [found, is_new] = settled_.try_emplace(place);
    if (!is_new) return found->second;
    std::vector<const Effect*> writes;
    std::ranges::copy_if(before_, std::back_inserter(writes), [&](const Effect* write) {
      return alias(c_.terms(), write->subject, place) == Alias::Must;
    });
    // A place that a loop picks is written in the pass that picks it.
    const bool is_in_pass = !writes.empty() && c_.has(place, Part::Pass);
    return found->second = is_in_pass || c_.always_follows(entry_, call_, writes);
  }

  bool is_stale(TermId load, const Effect& write) {
    return is_old(load) && c_.overlap(c_[load].place(), write.subject) &&
           alias(c_.terms(), c_[load].place(), write.subject) != Alias::No &&
           !is_settled(c_[load].place());
  }

  // While a credit is too low, its owner can only take less.
  bool raises_credit(const Effect& write) {
    const auto lowers_it = [&](const Use& other) {
      const auto is_paid_out = [&](const Payment& payment) {
        return !payment.from && c_.mentions(other.effect->value, payment.amount);
      };
      return c_.subtracts(*other.effect) && c_.has(other.effect->subject, Part::Sender) &&
             any(other.entry->payments, is_paid_out);
    };
    return c_.adds(write) && any(c_.writes_to(write.subject), lowers_it);
  }

  [[nodiscard]] bool is_payment() const {
    return any(entry_.payments, [&](const Payment& payment) { return payment.call == &call_; });
  }

  // An entry point that takes tokens which have come in, and are not yet counted, for a surplus.
  const Entry* surplus_reader(const Effect& write) {
    const auto has_come_in = [&](const Payment& payment) {
      return payment.call < &call_ && payment.from && c_[payment.to].is(Builtin::This) &&
             c_.mentions(write.value, payment.amount);
    };
    if (!c_.adds(write) || !any(entry_.payments, has_come_in)) return nullptr;
    for (const Use& read : c_.reads_of(write.subject)) {
      const auto is_surplus = [&](const Effect* sum) {
        return sum->inst->token == TokenKind::Minus && c_.is_own_balance(sum->subject) &&
               sum->value == read.effect->result;
      };
      if (read.entry->is_transaction && any(read.entry->sums, is_surplus) &&
          c_.get<Authority>().opening(read) && !is_stopped(*read.entry, read.effect->guards, write))
        return read.entry;
    }
    return nullptr;
  }

  bool is_lost_update(const Effect& write) {
    TermList loads = c_.values_in(write.value);
    erase_if(loads,
             [&](TermId part) { return !c_.is_stored(part) || c_[part].place() != write.subject; });
    return !loads.empty() && all(loads, [&](TermId load) { return is_stale(load, write); }) &&
           !is_checked_again(write);
  }

  // A second look at a flag or a state is a check. One at an amount only stops it going below zero.
  bool is_checked_again(const Effect& write, bool with_amounts = false) {
    return any(c_.conditions_before(entry_, write.guards), [&](TermId condition) {
      return any(c_.atoms(condition), [&](TermId atom) {
        return (with_amounts || !c_.is_order(atom)) && any(c_.values_in(atom), [&](TermId part) {
                 return c_.is_stored(part) && !is_old(part) && c_[part].place() == write.subject;
               });
      });
    });
  }

  bool was_read_before_call(const Effect& write) {
    const auto uses = [&](TermId whole) {
      return any(c_.values_in(whole), [&](TermId part) { return is_stale(part, write); });
    };
    const auto is_sized_by_it = [&](const Payment& payment) {
      return !payment.from && uses(payment.amount);
    };
    if (any(entry_.payments, is_sized_by_it)) return !is_checked_again(write);
    // Once the caller's own credit is spent, a total that is only checked gives nothing more.
    const auto spends = [&](const Effect* earlier) {
      return !c_.is_fixed(earlier->subject) &&
             (c_.subtracts(*earlier) || c_.number(earlier->value) != nullptr);
    };
    if (c_.is_fixed(write.subject) && c_.subtracts(write) && any(before_, spends)) return false;
    return (any(c_.conditions_before(entry_, call_.guards), uses) ||
            (call_.arguments && uses(call_.arguments) &&
             (is_payment() || !is_checked_again(write, true)))) &&
           !is_checked_again(write);
  }

  bool is_stopped(const Entry& other, GuardId at, const Effect& late) {
    // A flag in the same record, or a lock for each account.
    const auto flags = [&](const Effect* write) {
      const TermList keys = c_.keys(write->subject);
      const auto tests_it = [&](TermId atom) {
        return any(c_.places_in(atom),
                   [&](TermId place) { return c_.overlap(place, write->subject); });
      };
      return (c_.number(write->value) != nullptr || c_.is_made_of(write->value, Part::Clock)) &&
             any(c_.keys(late.subject), [&](TermId key) { return among(keys, key); }) &&
             any(c_.checks(entry_, call_.guards), tests_it) && any(c_.checks(other, at), tests_it);
    };
    return is_locked_out(c_, {&entry_, &call_}, other, at) || any(before_, flags);
  }

  Contract& c_;
  const Entry& entry_;
  const Effect& call_;
  std::vector<const Effect*> before_;
  std::vector<const Effect*> after_;
  FlatMap<TermId, bool> settled_;
};

// An address that the privileged chose counts too, unless it is given the caller's bytes to run.
bool seldom_calls_back(const Contract& c, const Handover& handover, const Effect& call) {
  return handover.needs_token_hook ||
         (handover.is_to_trusted && !(is_low_level(*call.inst) && c.is_chosen(call.arguments)));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || entry.writes.empty()) continue;
    for (const Effect* call : entry.calls) {
      if (entry.writes.back() < call) continue;
      const Handover handover = handover_of(c, entry, *call);
      const To callee = handover.to;
      const bool is_administrative = c.get<Authority>().is_administrative(entry, call->guards);
      if (callee == To::Nobody || (is_administrative && callee != To::Stranger && !call->value))
        continue;
      Window window(c, entry, *call);
      const auto [write, back] = window.exploit(callee);
      if (write == nullptr) continue;
      const bool sends_ether = any(
          entry.calls, [&, late = write](const Effect* one) { return one < late && one->value; });
      FindingBuilder& finding =
          out.at(entry, *call,
                 fmt::format("the callee can re-enter {} before {} is updated",
                             out.code(back->function), c.text(write->subject)))
              .in_form(sends_ether ? "ether" : "no-ether")
              .note(write->inst->node, "updated here, after the call")
              .note(back->function, "no lock stops this function")
              .caused_by(write->inst->node)
              .lower_to(Severity::Medium, callee != To::Stranger || is_administrative)
              .lower_to(Severity::Low,
                        seldom_calls_back(c, handover, *call) && !window.pays_twice(*write))
              .unsure(is_administrative || handover.needs_token_hook);
      if (handover.needs_token_hook) finding.append(", if the token has a hook");
      if (handover.call != call->inst->node)
        finding.note(handover.call, "the callee hands over control here");
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "reentrancy",
    .defect = "1A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A callee can call back while state is out of date",
    .why =
        "The function decides on stored values, hands control to another contract, and only then "
        "updates them. The callee can come back, through this function or another that no lock "
        "stops, and use the old values again.",
    .fix = "Update the state before the call, or put one lock on every function that uses it.",
    .bad = R"sol(
mapping(address => uint) credit;
function take() external {
    (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
    require(ok);
    credit[msg.sender] = 0;
})sol",
    .good = R"sol(
mapping(address => uint) credit;
function take() external {
    uint owed = credit[msg.sender];
    credit[msg.sender] = 0;
    (bool ok,) = msg.sender.call{value: owed}("");
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::reentrancy
