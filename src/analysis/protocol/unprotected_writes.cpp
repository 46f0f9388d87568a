#include "analysis/protocol/unprotected_writes.h"

#include "analysis/protocol/contract.h"

namespace solassay::analysis {

UnprotectedWrites::UnprotectedWrites(Contract& contract)
    : c_(contract), authority_(contract.get<Authority>()) {
  for (const Entry& entry : c_.entries()) {
    const auto takes_role = [&](const Authority::Takeover& takeover) {
      return takeover.write.entry == &entry;
    };
    if (!entry.is_transaction || any(authority_.takeovers(), takes_role)) continue;
    const auto first = static_cast<std::ptrdiff_t>(writes_.size());
    for (const Effect* effect : entry.writes) {
      const Use use{&entry, effect};
      const std::optional<Authority::Opening> opening = authority_.opening(use);
      // A role that is taken by a fault is reported there, once.
      if (!opening || keeps_value(c_.terms(), *effect) ||
          c_.facts().access().only_refreshes(*effect) ||
          (opening->first && !opening->first->is_enrolment))
        continue;
      std::optional<Kind> kind;
      if (is_record(use)) {
        kind = Kind::Record;
      } else if (is_credit(use)) {
        kind = Kind::Credit;
      } else if (is_setting(use)) {
        kind = Kind::Setting;
      }
      if (kind) writes_.push_back({*kind, use, *opening, payout_by(effect->subject)});
    }
    std::ranges::stable_sort(writes_.begin() + first, writes_.end(), {}, &Write::kind);
  }
}

bool UnprotectedWrites::is_callers_elsewhere(TermId place, std::size_t key) {
  const auto is_callers = [&](const Use& other) {
    const TermList keys = c_.keys(other.effect->subject);
    return key < keys.size() && authority_.acts_for(*other.entry, other.effect->guards, keys[key]);
  };
  return any(c_.writes_to(place), is_callers) || any(c_.reads_of(place), is_callers);
}

Use UnprotectedWrites::payout_by(TermId place) {
  for (const Use& read : c_.reads_of(place)) {
    for (const Payment& payment : read.entry->payments) {
      const TermList asked = c_.inputs_in(payment.amount);
      const auto bounds = [&](TermId atom) {
        return c_.is_order(atom) && c_[atom].right() == read.effect->result &&
               c_.mentions_any(c_[atom].left(), asked);
      };
      const TermId loaded = read.effect->result;
      if (!payment.from && (among(c_.values_in(payment.amount), loaded) || payment.to == loaded ||
                            any(c_.checks(*read.entry, payment.call->guards), bounds)))
        return {read.entry, payment.call};
    }
  }
  return {};
}

bool UnprotectedWrites::is_record(const Use& write) {
  const Entry& entry = *write.entry;
  const Effect& effect = *write.effect;
  const TermList keys = c_.keys(effect.subject);
  const bool debits = c_.subtracts(effect);
  const bool replaces = !c_.has(effect.value, Part::Storage | Part::Clock | Part::Result);
  if (keys.empty() || (!debits && !replaces) || c_.has(effect.subject, Part::Sender) ||
      any(keys, [&](TermId key) { return authority_.acts_for(entry, effect.guards, key); }))
    return false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const TermId account = keys[i];
    if (!c_.is_address(account) || !c_.is_made_of(account, Part::Input)) continue;
    const auto pays_it = [&](const Effect* call) {
      const TermList given = message_of(c_.terms(), *call).arguments;
      return (c_.is_address(call->subject) && !c_.is_stored(call->subject) &&
              !c_[call->subject].is(TermKind::Result) && c_.mentions(call->subject, account)) ||
             (given.size() <= 3 && among(given, account));
    };
    const auto credits_it = [&](const Effect* other) {
      return !c_.overlap(other->subject, effect.subject) && c_.adds(*other) &&
             among(c_.keys(other->subject), account);
    };
    // Anyone may close a position that has expired or gone under.
    const auto is_due = [&](TermId atom) {
      return c_.mentions(atom, account) && c_.is_order(atom) &&
             c_.is_made_of(atom, Part::Clock | Part::Result);
    };
    if (authority_.is_paid(entry, effect.guards) ||
        authority_.wants_proof(entry, effect.guards, account) || any(entry.calls, pays_it) ||
        any(c_.checks(entry, effect.guards), is_due))
      return false;
    const auto debits_caller = [&](const Effect* other) {
      return c_.subtracts(*other) && c_.has(other->subject, Part::Sender) &&
             !c_.mentions(other->subject, account);
    };
    if (any(entry.writes, debits_caller) || entry.has_unknown) return false;
    if (debits)
      return is_callers_elsewhere(effect.subject, i) ||
             (c_.number(c_[effect.value].right()) == nullptr &&
              !c_.is_made_of(c_[effect.value].right(), Part::Storage) &&
              !any(entry.writes, credits_it));
    return is_callers_elsewhere(effect.subject, i) &&
           authority_.is_anonymous(entry, effect.guards) &&
           (!authority_.is_fresh(write) || any(entry.writes, [&](const Effect* other) {
             return c_.adds(*other) && !c_[other->subject].is(TermKind::Length) &&
                    c_[other->value].right() != Terms::kTrue;
           }));
  }
  return false;
}

bool UnprotectedWrites::is_credit(const Use& write) {
  const Entry& entry = *write.entry;
  const Effect& effect = *write.effect;
  const TermList keys = c_.keys(effect.subject);
  if (keys.empty() || !c_.type(effect.subject).is(TypeKind::Integer) || c_.subtracts(effect))
    return false;
  const TermList amounts = c_.inputs_in(effect.value);
  if (amounts.empty() || entry.has_unknown ||
      c_.is_made_of(effect.value, Part::Value | Part::Result | Part::Clock | Part::Hash) ||
      authority_.wants_proof(entry, effect.guards, effect.value) ||
      authority_.is_owed(entry, amounts))
    return false;
  const auto backs = [&](TermId atom) {
    return c_.mentions_any(atom, amounts) &&
           c_.is_made_of(atom, Part::Value | Part::OwnRecord | Part::Result | Part::Unknown) &&
           !c_.mentions(atom, effect.subject);
  };
  const auto moves = [&](const Effect* other) {
    return other != &effect && !c_.is_fixed(other->subject) && c_.subtracts(*other);
  };
  const auto passes_on = [&](const Effect* call) {
    return c_.mentions_any(call->arguments, amounts) || c_.mentions_any(call->value, amounts);
  };
  if (any(c_.checks(entry, effect.guards), backs) || any(entry.writes, moves) ||
      any(entry.calls, passes_on) || authority_.is_entitled(entry, effect.guards))
    return false;
  const auto books_payment = [&](const Effect* other) {
    return !c_.is_fixed(other->subject) && c_.is_made_of(other->value, Part::Value);
  };
  if (any(entry.payments, [&](const Payment& payment) { return !!payment.from; }) ||
      any(entry.writes, books_payment))
    return false;

  // An allowance is kept under its giver, and spent by the other account in its keys.
  const auto is_delegate = [&](const Use& use) {
    const TermList theirs = c_.keys(use.effect->subject);
    for (std::size_t i = 0; i < std::min(keys.size(), theirs.size()); ++i) {
      if (!c_.is_caller(keys[i]) && c_.is_caller(theirs[i])) return true;
    }
    return false;
  };
  if (any(keys, [&](TermId key) { return authority_.acts_for(entry, effect.guards, key); }) &&
      any(c_.reads_of(effect.subject), is_delegate))
    return false;
  const auto spends = [&](const Use& use) {
    return use.entry != &entry && c_.has(use.effect->subject, Part::Caller);
  };
  if (payout_by(effect.subject).entry != nullptr) return any(c_.reads_of(effect.subject), spends);
  return any(c_.writes_to(effect.subject), [&](const Use& use) {
    return c_.subtracts(*use.effect) && spends(use) &&
           !authority_.is_paid(*use.entry, use.effect->guards);
  });
}

// Whether the next transaction finds the place as it was.
bool UnprotectedWrites::is_passing(const Use& write) {
  const TermId place = write.effect->subject;

  const auto marks_set_up = [&](const Lock& lock) {
    return lock.covers_all && lock.place == place;
  };
  return c_.is_transient(place) || is_lock(c_, *write.entry, place) || c_.is_temporary(write) ||
         any(c_.facts().entries()[write.entry->index].locks, marks_set_up) ||
         raises_again(c_.terms(), *write.entry->trace, *write.effect);
}

// Whether the entry point checks the time or other state, which may be all the leave that it needs.
bool UnprotectedWrites::rests_on_state(const Use& write, bool is_given) {
  return any(c_.checks(write), [&](TermId atom) {
    const bool reads_other = c_.needs_a_record(atom) && any(c_.places_in(atom), [&](TermId other) {
                               return !c_.same_root(other, write.effect->subject);
                             });
    return reads_other || c_.has(atom, Part::Clock | Part::Chain | Part::Balance | Part::Unknown) ||
           (!is_given && c_.is_made_of(atom, Part::Result));
  });
}

bool UnprotectedWrites::is_setting(const Use& write) {
  const Entry& entry = *write.entry;
  const Effect& effect = *write.effect;
  const TermId place = effect.subject;
  // The caller also gives a value by choosing among constants, as in `paused ? 1 : 0`.
  const auto is_picked = [&](TermId part) {
    return c_.is_made_of(c_[part].condition(), Part::Input) &&
           !c_.has(c_[part].condition(), Part::Storage | Part::Result | Part::Block);
  };
  const bool is_given =
      c_.is_made_of(effect.value, Part::Input) ||
      (!c_.is_made_of(effect.value, Part::Storage) && any(c_.values_in(effect.value), is_picked));
  const bool is_keyed =
      any(c_.keys(place), [&](TermId key) { return c_.is_made_of(key, Part::Input); });
  // Upkeep notes the time, or a state that the time has brought about.
  const auto is_due = [&](TermId test) {
    return c_.is_order(test) && c_.is_made_of(test, Part::Clock);
  };
  // A debit of an account has been judged as a record, and so has the part that it gets back.
  const auto is_debit = [&](const Effect* other) {
    return c_.subtracts(*other) && c_.overlap(other->subject, place);
  };
  const bool is_booking = any(entry.writes, is_debit) &&
                          any(c_.keys(place), [&](TermId key) { return c_.is_address(key); });
  if (is_booking || is_passing(write) ||
      (!is_given && (c_.is_made_of(effect.value, Part::Clock) ||
                     any(c_.conditions(entry, effect.guards), is_due))))
    return false;
  if (!is_given && !is_keyed && (c_.number(effect.value) == nullptr || !c_.is_fixed(place)))
    return false;
  if (!authority_.is_anonymous(entry, effect.guards) ||
      c_.is_made_of(effect.value, Part::Result | Part::Balance))
    return false;
  return matters(write, is_given, is_keyed);
}

// Whether others rely on a setting that a stranger can write, to a value that it gives or under a
// key that it picks.
bool UnprotectedWrites::matters(const Use& write, bool is_given, bool is_keyed) {
  const Entry& entry = *write.entry;
  const Effect& effect = *write.effect;
  const TermId place = effect.subject;
  const auto is_administered = [&](const Use& other) {
    return other.entry != &entry &&
           authority_.is_administrative(*other.entry, other.effect->guards);
  };
  const auto is_called = [&](const Use& read) {
    return any(read.entry->calls,
               [&](const Effect* call) { return call->subject == read.effect->result; });
  };
  const bool moves_funds = payout_by(place).entry != nullptr || any(c_.reads_of(place), is_called);
  const bool is_earned = rests_on_state(write, is_given);

  // A setting may be kept as the history of its values, which the deployer began.
  const bool is_history =
      c_.type(place).is(TypeKind::Integer) && !c_.has(place, Part::Input | Part::Caller) &&
      any(c_.writes_to(place), [](const Use& first) { return first.entry->is_creation; });
  if (is_given && (c_.is_fixed(place) || is_history)) {
    const auto beats = [&](TermId atom) {
      return c_.is_order(atom) && c_.mentions(atom, place) && c_.mentions(atom, effect.value);
    };
    const bool is_tally =
        c_.adds(effect) || c_.subtracts(effect) || any(c_.checks(entry, effect.guards), beats);
    return !is_tally && (authority_.has_administrator() || moves_funds);
  }
  if (!is_keyed && authority_.is_fresh(write)) return false;
  if (!authority_.has_administrator())
    return is_given && is_keyed && moves_funds && !is_earned && !authority_.is_fresh(write);
  if (any(c_.writes_to(place), is_administered) && (is_keyed || !is_earned) &&
      entry.payments.empty())
    return is_given || !is_earned || entry.calls.empty();
  const auto decides = [&](const Use& read) {
    return read.entry != &entry && read.entry->is_transaction &&
           c_.find_decision(*read.entry,
                            [&](TermId atom) { return c_.mentions(atom, read.effect->result); });
  };
  const bool counts = !is_given && c_.adds(effect);
  return !is_earned && !counts && entry.payments.empty() &&
         (moves_funds || any(c_.reads_of(place), decides));
}

}  // namespace solassay::analysis
