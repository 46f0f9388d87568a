#include "analysis/protocol/authority.h"

namespace solassay::analysis {

bool Authority::is_vouched_for(TermId value) {
  return !c_.protocol.trusted.empty() && any(c_.places_in(value), [&](TermId place) {
    return c_.is_vouched_for(c_[c_.terms().root(place)].declaration);
  });
}

// Whoever sets a contract up is taken to be its deployer. A flag that only lets the first caller
// mint or run code is no set-up, and neither is a second owner for a contract that is created with
// funds.
bool Authority::is_set_up(const Entry& entry, bool needs_role) {
  const auto sets_role = [&](const Effect* write) {
    return any(roles_, [&](const Role& role) { return c_.overlap(role.place, write->subject); });
  };
  const Entry& creation = c_.entries().front();
  const auto is_created = [&](const Effect* write) {
    return any(creation.writes, [&](const Effect* first) {
      return first->subject == write->subject && first->value != Terms::kFalse;
    });
  };
  const auto is_lock = [&](const Effect* write) {
    return any(c_.facts().entries()[entry.index].locks,
               [&](const Lock& lock) { return lock.place == write->subject; });
  };
  const auto is_flag = [&](const Effect* write) {
    return c_.number(write->value) != nullptr && is_lock(write);
  };
  const auto is_closed_at_once = [&](const Effect* write) {
    return is_lock(write) && is_created(write);
  };
  const auto replaces_role = [&](const Effect* write) {
    return sets_role(write) && is_created(write);
  };
  if (any(entry.writes, is_closed_at_once)) return true;
  if (creation.is_payable && any(entry.writes, replaces_role)) return false;
  const auto configures = [&](const Effect* write) {
    return !is_flag(write) && !c_.adds(*write) && !c_.subtracts(*write);
  };
  const auto connects = [&](const Effect* call) { return !delegates(*call->inst); };
  return any(entry.writes, sets_role) ||
         (!needs_role && (any(entry.writes, configures) || any(entry.calls, connects)));
}

std::optional<Authority::Opening> Authority::opening(const Entry& entry, GuardId at,
                                                     bool first_come) {
  const Access& access = c_.facts().access();
  const Reach reach = access.of(entry.index, at).reach;
  if (!entry.is_transaction || reach == Reach::Unknown || is_administrative(entry, at))
    return std::nullopt;
  const auto is_window = [&](TermId condition) { return access.is_open_until_set_up(condition); };
  // While a role is not yet enforced, a payment is still no part of setting up.
  if (reach == Reach::Once && is_set_up(entry, first_come) &&
      (entry.payments.empty() || !any(c_.conditions(entry, at), is_window)))
    return std::nullopt;
  if (!c_.protocol.trusted.empty()) {
    const auto is_trusted = [&](NodeId invocation) {
      return c_.is_vouched_for(c_.program.target(c_.ast.child(invocation)));
    };
    if (any(entry.trace->frames,
            [&](const Frame& frame) {
              return any(c_.ast.callable(frame.function).modifiers, is_trusted);
            }) ||
        any(c_.conditions(entry, at), [&](TermId condition) {
          return c_.has(condition, Part::Caller) && is_vouched_for(condition);
        })) {
      return std::nullopt;
    }
  }
  Opening found;
  if (reach == Reach::Anyone) return found;
  for (const TermId condition : c_.conditions(entry, at)) {
    if (access.past(condition) == Reach::Anyone || access.past(condition) == Reach::Privileged ||
        is_window(condition))
      continue;
    if (!any(c_.atoms(condition), [&](TermId atom) { return is_taken(atom, &found.first); }))
      return std::nullopt;
  }
  return found.first || reach != Reach::Takeable ? std::optional(found) : std::nullopt;
}

bool Authority::is_privileged(const Entry& entry, GuardId at) const {
  return c_.facts().access().of(entry.index, at).reach == Reach::Privileged;
}

bool Authority::is_administrative(const Entry& entry, GuardId at) {
  const auto is_credit = [&](TermId atom) {
    return c_[atom].token != TokenKind::EqualEqual &&
           any(c_.places_in(atom), [&](TermId place) { return is_amount(place); });
  };
  const auto is_role = [&](TermId condition) {
    return c_.facts().access().past(condition) == Reach::Privileged &&
           !any(c_.atoms(condition), is_credit);
  };
  const auto [reach, guard] = c_.facts().access().of(entry.index, at);
  if (reach != Reach::Privileged || !guard) return reach == Reach::Privileged;
  const auto [known, is_new] = administrative_.try_emplace(entry.trace->guards[guard].condition);
  if (is_new) known->second = is_role(known->first);
  return known->second || any(c_.conditions(entry, at), is_role);
}

bool Authority::holds_something() const {
  return any(c_.entries(), [&](const Entry& entry) {
    const bool receives = entry.is_payable && entry.calls.empty();
    return receives || (!entry.is_creation && !entry.reads.empty()) ||
           any(entry.payments, [](const Payment& payment) { return !!payment.token; });
  });
}

bool Authority::keeps_ether() {
  return any(c_.entries(), [&](const Entry& entry) {
    if (!entry.is_payable) return false;
    const auto books_it = [&](const Effect* write) {
      return c_.has(write->value, Part::Value) ||
             any(c_.checks(entry, write->guards),
                 [&](TermId atom) { return c_.has(atom, Part::Value); });
    };
    const bool only_receives = entry.calls.empty() && opening(entry, entry.trace->success);
    return entry.is_creation || only_receives || any(entry.writes, books_it);
  });
}

bool Authority::is_router() {
  if (is_router_) return *is_router_;
  const auto takes_funds = [&](const Entry& entry) {
    return entry.is_transaction && !is_administrative(entry, {}) &&
           ((entry.is_payable && !entry.calls.empty()) ||
            any(entry.payments,
                [&](const Payment& payment) { return c_.is_caller(payment.from); }));
  };
  const auto keeps_funds = [&](const Entry& entry) {
    const auto books = [&](const Effect* write) {
      return (c_.adds(*write) || c_.subtracts(*write) ||
              c_.is_made_of(write->value, Part::Value | Part::Balance)) &&
             !c_[write->subject].is(TermKind::Length) && !is_lock(c_, entry, write->subject);
    };
    const auto hands_on = [&](const Effect* call) {
      const Message::Kind kind = message_of(c_.terms(), *call).kind;
      return kind >= Message::Kind::Other && !only_reads(c_.ast, *call);
    };
    const auto stays = [&](const Payment& payment) { return c_[payment.to].is(Builtin::This); };
    if (entry.is_creation) return entry.is_payable;
    return any(entry.writes, books) ||
           (takes_funds(entry) && any(entry.payments, stays) && !any(entry.calls, hands_on));
  };
  const auto routes = [&](const Entry& entry) {
    return takes_funds(entry) && any(entry.calls, [&](const Effect* call) {
             return message_of(c_.terms(), *call).kind == Message::Kind::Other &&
                    !only_reads(c_.ast, *call);
           });
  };
  return is_router_.emplace(any(c_.entries(), routes) && !any(c_.entries(), keeps_funds));
}

bool Authority::is_owed(const Entry& entry, std::span<const TermId> amounts) {
  return any(entry.writes, [&](const Effect* debt) {
    return c_.is_transient(debt->subject) && c_.has(debt->subject, Part::Sender) &&
           (c_.adds(*debt) || c_.subtracts(*debt)) && c_.mentions_any(debt->value, amounts);
  });
}

bool Authority::is_anonymous(const Entry& entry, GuardId at) {
  const auto is_personal = [&](const Effect* write) {
    return c_.has(write->subject, Part::Caller) || c_.is_made_of(write->value, Part::Caller) ||
           any(c_.keys(write->subject), [&](TermId key) { return acts_for(entry, at, key); });
  };
  const auto names_caller = [&](TermId atom) {
    return c_[atom].token == TokenKind::EqualEqual &&
           c_.is_caller(c_[atom].left()) != c_.is_caller(c_[atom].right()) &&
           any(entry.writes, [&](const Effect* write) {
             return c_.mentions_any(write->subject, c_.inputs_in(atom));
           });
  };
  return !entry.has_unknown && !any(c_.checks(entry, at), names_caller) && !is_paid(entry, at) &&
         !is_entitled(entry, at) && !wants_proof(entry, at) && !any(entry.writes, is_personal);
}

bool Authority::is_paid(const Entry& entry, GuardId at) {
  const auto wants_ether = [&](TermId atom) {
    // One wei is no price.
    return c_.has(atom, Part::Value) && c_[atom].left() != Terms::kFalse &&
           c_[atom].right() != Terms::kFalse;
  };
  if (entry.is_payable &&
      (any(c_.checks(entry, at), wants_ether) ||
       any(entry.writes, [&](const Effect* write) { return c_.has(write->value, Part::Value); })))
    return true;
  // A callback must have raised the balance by some amount.
  const auto wants_more = [&](TermId atom) {
    const Term& test = c_[atom];
    if (!c_.is_order(atom) || !c_.is_made_of(test.right(), Part::Balance) ||
        c_.number(test.left()) != nullptr)
      return false;
    const Term& sum = c_[test.left()];
    const Term& gain = c_[test.right()];
    return (sum.token == TokenKind::Plus &&
            any(sum.parts(),
                [&](TermId part) { return is_later_balance(c_, test.right(), part); })) ||
           (gain.token == TokenKind::Minus && is_later_balance(c_, gain.left(), gain.right()));
  };
  return any(c_.checks(entry, at), wants_more) ||
         any(entry.payments,
             [&](const Payment& payment) { return payment.from && c_.is_caller(payment.from); }) ||
         any(entry.calls, [&](const Effect* call) {
           // As `burn(msg.sender, amount)` does.
           const Message message = message_of(c_.terms(), *call);
           return message.kind == Message::Kind::Other && !only_reads(c_.ast, *call) &&
                  !c_.is_chosen(call->subject) && message.arguments.size() >= 2 &&
                  c_.is_caller(message.arguments.front());
         });
}

// Whether one side of an `||` asks only that the caller's own record be small, as a blank one is.
bool Authority::admits_strangers(TermId condition) {
  return c_[condition].is(TermKind::Or) &&
         any(operands_of(c_.terms(), condition, TermKind::Or), [&](TermId side) {
           return c_.is_order(side) && c_.has(c_[side].left(), Part::OwnRecord) &&
                  c_.number(c_[side].right()) != nullptr;
         });
}

bool Authority::is_entitled(const Entry& entry, GuardId at) {
  const auto asks_about_caller = [&](TermId part) {
    const Effect* call = c_[part].is(TermKind::Result) ? c_.call_of(entry, part) : nullptr;
    return call != nullptr && !c_.is_chosen(call->subject) &&
           !any(entry.payments, [&](const Payment& payment) { return payment.call == call; });
  };
  return any(c_.checks(entry, at), [&](TermId atom) {
    if (!c_.has(atom, Part::Caller) || !c_.needs_a_record(atom) || is_taken(atom)) return false;
    if (any(c_.conditions(entry, at),
            [&](TermId whole) { return admits_strangers(whole) && among(c_.atoms(whole), atom); }))
      return false;
    return c_.has(atom, Part::OwnRecord | Part::Unknown) || !roles_in(atom).empty() ||
           any(c_.values_in(atom), asks_about_caller);
  });
}

bool Authority::wants_proof(const Entry& entry, GuardId at, TermId subject) {
  return any(c_.checks(entry, at), [&](TermId atom) {
    const bool has_signer =
        c_.has(atom, Part::Signer) &&
        ((c_[atom].token == TokenKind::EqualEqual && c_[atom].right() != Terms::kFalse) ||
         c_.needs_a_record(atom)) &&
        !is_taken(atom);
    // A hash proves something only if the caller does not also supply what it must equal.
    const auto is_proved = [&](TermId hash, TermId wanted) {
      return c_.has(hash, Part::Input) && c_.is_made_of(hash, Part::Hash) &&
             (!c_.is_made_of(wanted, Part::Input) ||
              c_.is_made_of(wanted, Part::Storage | Part::Result));
    };
    const auto is_listed = [&](TermId mark) {
      const auto is_covered = [&](TermId input) { return c_.mentions(mark, input); };
      return c_.is_stored(mark) && c_.facts().access().is_trusted(mark) &&
             any(c_.keys(c_[mark].place()), [&](TermId key) { return is_proved(key, mark); }) &&
             all(c_.inputs_in(subject), is_covered);
    };
    const Term& test = c_[atom];
    return has_signer ||
           (test.token == TokenKind::EqualEqual &&
            (is_proved(test.left(), test.right()) || is_proved(test.right(), test.left()))) ||
           (c_.has(atom, Part::Hash) && c_.needs_a_record(atom) &&
            any(c_.values_in(atom), is_listed));
  });
}

bool Authority::acts_for(const Entry& entry, GuardId at, TermId account) {
  if (c_.is_caller(account)) return true;
  if (!account || !c_.is_address(account)) return false;
  return any(c_.checks(entry, at), [&](TermId atom) {
    const bool is_positive = c_[atom].token == TokenKind::EqualEqual || c_.needs_a_record(atom);
    if (!is_positive || !c_.mentions(atom, account)) return false;
    const auto is_its_answer = [&](TermId part) {
      return c_[part].is(TermKind::Result) && c_[part].target() == account &&
             c_[atom].token == TokenKind::EqualEqual && c_[atom].right() > Terms::kTrue;
    };
    const bool is_own_check = c_.is_made_of(atom, Part::Caller | Part::OwnRecord | Part::Unknown);
    const auto asks_about_both = [&](TermId part) {
      const Effect* call = c_[part].is(TermKind::Result) ? c_.call_of(entry, part) : nullptr;
      return call != nullptr && only_reads(c_.ast, *call) && c_.has(part, Part::Caller);
    };
    return is_own_check || any(c_.values_in(atom), [&](TermId part) {
             return is_its_answer(part) || asks_about_both(part);
           });
  });
}

// Whether anyone can put what they like on the list, for nothing.
bool Authority::is_self_service(TermId place) {
  return any(c_.writes_to(place), [&](const Use& write) {
    const Entry& entry = *write.entry;
    const bool is_picked = any(c_.keys(write.effect->subject),
                               [&](TermId key) { return c_.is_address(key) && c_.is_chosen(key); });
    const auto finds_it_listed = [&](TermId atom) {
      return c_.needs_a_record(atom) && any(c_.places_in(atom), [&](TermId other) {
               return c_.same_root(other, place) &&
                      c_.keys(other) == c_.keys(write.effect->subject);
             });
    };
    return is_picked && write.effect->value != Terms::kFalse && opening(write) &&
           !any(c_.checks(write), finds_it_listed) && !is_entitled(entry, write.effect->guards) &&
           !wants_proof(entry, write.effect->guards);
  });
}

bool Authority::vets(TermId condition, TermId value) {
  if (const auto found = vetted_.find({condition, value}); found != vetted_.end())
    return found->second;
  c_.facts().steps().take();
  const auto vets_it = [&](TermId part) { return vets(part, value); };
  const Term& test = c_[condition];
  bool answer = false;
  if (test.is(TermKind::Every)) {
    answer = vets_it(test.operand());
  } else if (test.is(TermKind::And)) {
    answer = vets_it(test.left()) || vets_it(test.right());
  } else if (test.is(TermKind::Or)) {
    // The holder of a role may be let past a list that binds the others.
    const auto is_role = [&](TermId side) {
      return c_.facts().access().past(side) == Reach::Privileged;
    };
    const auto [a, b] = test.parts();
    answer = vets_it(a) ? vets_it(b) || is_role(b) : is_role(a) && vets_it(b);
  } else {
    answer = (test.token == TokenKind::EqualEqual || c_.needs_a_record(condition)) &&
             is_vetted_by(condition, value);
  }
  vetted_[{condition, value}] = answer;
  return answer;
}

bool Authority::is_vetted_by(TermId condition, TermId value) {
  const Term& test = c_[condition];
  // A value from storage is vetted with its record, by the key that picks it.
  TermList sources = c_.inputs_in(value);
  const TermList homes = c_.places_in(value);
  for (const TermId home : homes) {
    for (const TermId key : c_.keys(home)) {
      if (!c_.is_caller(key)) sources.push_back(key);
    }
  }
  sources.push_back(value);
  if (!c_.mentions_any(condition, sources)) return false;
  if (test.token == TokenKind::EqualEqual && test.right() != Terms::kFalse) {
    const auto is_pinned = [&](TermId side, TermId other) {
      const bool is_value = side == value || c_[side].is(Builtin::CodeHash) ||
                            c_.is_made_of(side, Part::Hash | Part::Signer);
      return is_value && c_.mentions_any(side, sources) &&
             (c_.facts().access().is_trusted(other) || c_.has(side, Part::Signer));
    };
    if (is_pinned(test.left(), test.right()) || is_pinned(test.right(), test.left())) return true;
  }
  if (!c_.needs_a_record(condition)) return false;
  return any(c_.values_in(condition), [&](TermId part) {
    const bool is_looked_up =
        c_.is_stored(part) || c_[part].is(TermKind::Result) || c_[part].is(TermKind::Unknown);
    if (part == value || !is_looked_up || !c_.mentions_any(part, sources)) return false;
    // Another field of the record that a stranger made only says that the record is there.
    const auto is_made_with_it = [&](TermId home) {
      return c_.same_root(home, c_[part].place()) && c_.from(part, Source::Earlier);
    };
    if (c_.is_stored(part))
      return !among(homes, c_[part].place()) && !any(homes, is_made_with_it) &&
             !is_self_service(c_[part].place());
    const bool only_asks =
        c_[part].is(TermKind::Result) &&
        c_.program.type(c_.ast.child(c_[part].declaration)).mutability == Mutability::View;
    return c_[part].is(TermKind::Unknown) || (only_asks && !c_.is_chosen(c_[part].target()) &&
                                              c_.mentions_any(c_[part].arguments(), sources));
  });
}

bool Authority::is_vetted(const Entry& entry, GuardId at, TermId value) {
  // An address that is a hash is that of code which its deployer made, unless the caller names
  // that.
  const Term& hash = c_[c_.unconverted(value)];
  const TermList words = c_.terms().items(c_[c_.terms()[hash.arguments()].head()].arguments());
  const bool names_deployer =
      words.size() == 4 && c_.is_address(words[1]) && c_.is_argument(words[1]);
  if (is_vouched_for(value) || (hash.is(Builtin::Keccak256) && !names_deployer)) return true;

  if (any(c_.conditions(entry, at), [&](TermId condition) { return vets(condition, value); }))
    return true;
  // What was stored may have been vetted on its way in.
  return !c_.is_made_of(value, Part::Input | Part::Caller) &&
         all(c_.places_in(value), [&](TermId place) {
           return all(c_.writes_to(place), [&](const Use& write) {
             const TermId given = write.effect->value;
             const auto is_vetting = [&](TermId condition) { return vets(condition, given); };
             return !c_.is_chosen(given) || !opening(write) ||
                    any(c_.conditions(*write.entry, write.effect->guards), is_vetting);
           });
         });
}

}  // namespace solassay::analysis
