// The part of `Authority` that finds roles, and the ways to take them.
#include <set>

#include "analysis/protocol/authority.h"

namespace solassay::analysis {
namespace {

// Whether some path reverts without the atom, unless the caller has another standing.
bool is_demanded(Contract& c, const Entry& entry, TermId atom) {
  const auto offers_it = [&](TermId test) {
    const TermList sides = operands_of(c.terms(), test, TermKind::Or);
    return sides.size() > 1 && among(sides, atom) && all(sides, [&](TermId side) {
             return c.has(side, Part::Caller) && !c[side].is(TermKind::And);
           });
  };
  const auto is_behind_it = [&](const Effect* effect) {
    return any(c.conditions(entry, effect->guards), offers_it);
  };
  return any(entry.checks,
             [&](const Guard* check) { return among(c.atoms(check->condition), atom); }) ||
         any(entry.writes, is_behind_it) || any(entry.calls, is_behind_it);
}

}  // namespace

Authority::Authority(Contract& contract) : c_(contract) {
  find_roles();
  find_takeovers();
  has_administrator_ = finds_administrator();
}

void Authority::find_roles() {
  std::set<std::pair<TermId, std::optional<std::size_t>>> known;
  for (const Entry& entry : c_.entries()) {
    if (!entry.is_transaction) continue;
    c_.find_decision(entry, [&](TermId atom) {
      for (Role role : roles_in(atom)) {
        // A number under the caller that only picks a branch is a record of theirs, such as a
        // stake.
        if (role.caller_key && !c_.type(role.place).is(TypeKind::Bool) &&
            !is_demanded(c_, entry, atom))
          continue;
        if (!known.emplace(c_.terms().shape(role.place), role.caller_key).second) continue;
        const auto check = std::ranges::find_if(entry.gates, [&](const Guard* gate) {
          return c_.mentions(gate->condition, role.place);
        });
        role.entry = &entry;
        role.check = check == entry.gates.end() ? nullptr : *check;
        roles_.push_back(role);
      }
      return false;
    });
  }
}

// One role may open the way to the next.
void Authority::find_takeovers() {
  std::set<const Effect*> taken;
  for (std::size_t before = 1; before != taken.size();) {
    before = taken.size();
    for (const Role& role : roles_) {
      for (const Use& write : c_.writes_to(role.place)) {
        const std::optional<Takeover> takeover =
            taken.contains(write.effect) ? std::nullopt : judge(write, role);
        if (!takeover) continue;
        takeovers_.push_back(*takeover);
        taken.insert(write.effect);
      }
    }
  }
}

bool Authority::finds_administrator() {
  const auto is_given = [&](const Role& role) {
    return c_.is_fixed(role.place) ||
           any(c_.writes_to(role.place), [](const Use& use) { return use.entry->is_creation; });
  };
  const auto shows_one = [&](const Entry& entry) {
    if (!entry.is_creation)
      return entry.is_transaction && c_.facts().access().of(entry.index, {}).guard &&
             is_administrative(entry, entry.trace->success);
    // An owner that is stored, and that only its own setter looks at, is one whose check was lost.
    return any(entry.writes, [&](const Effect* write) {
      const auto is_use = [&](const Use& read) {
        return read.entry->is_transaction && !any(read.entry->writes, [&](const Effect* other) {
                 return other->subject == write->subject && c_.is_argument(other->value);
               });
      };
      const bool is_idle = c_.type(write->subject).is(TypeKind::Address) &&
                           !c_.is_immutable(write->subject) &&
                           !any(c_.reads_of(write->subject), is_use);
      return c_.is_fixed(write->subject) && (c_.is_caller(write->value) || is_idle);
    });
  };
  return any(roles_, is_given) || any(c_.entries(), shows_one);
}

bool Authority::is_amount(TermId place) {
  const auto [found, is_new] = amounts_.try_emplace(c_.terms().shape(place));
  if (!is_new || (!c_.type(place).is(TypeKind::Integer) && !c_.type(place).is(TypeKind::ValueType)))
    return found->second;
  const auto counts = [&](const Use& use) {
    return c_.adds(*use.effect) || c_.subtracts(*use.effect) ||
           c_.is_made_of(use.effect->value, Part::Value | Part::Balance);
  };
  const auto is_paid_out = [&](const Use& use) {
    return any(use.entry->payments, [&](const Payment& payment) {
      return among(c_.values_in(payment.amount), use.effect->result);
    });
  };
  return found->second = any(c_.writes_to(place), counts) || any(c_.reads_of(place), is_paid_out);
}

std::vector<Authority::Role> Authority::roles_in(TermId atom) {
  if (!c_.has(atom, Part::Caller) || !c_.needs_a_record(atom)) return {};
  const Term& test = c_[atom];
  std::vector<Role> found;
  if (test.token == TokenKind::EqualEqual &&
      c_.is_caller(test.left()) != c_.is_caller(test.right())) {
    for (const TermId place : c_.places_in(c_.is_caller(test.left()) ? test.right() : test.left()))
      found.push_back({place});
    return found;
  }
  TermId looked_up = atom;
  if (test.is(TermKind::Binary) &&
      (c_.number(test.left()) != nullptr || c_.number(test.right()) != nullptr)) {
    looked_up = c_.unconverted(c_.number(test.left()) != nullptr ? test.right() : test.left());
    if (c_[looked_up].token == TokenKind::Amp)
      looked_up = c_.is_stored(c_[looked_up].left()) ? c_[looked_up].left() : c_[looked_up].right();
  }
  if (!c_.is_stored(looked_up) || is_amount(c_[looked_up].place())) return {};
  const TermList keys = c_.keys(c_[looked_up].place());
  const auto key = std::ranges::find_if(keys, [&](TermId one) { return c_.is_caller(one); });
  if (key != keys.end())
    found.push_back({c_[looked_up].place(), static_cast<std::size_t>(key - keys.begin())});
  return found;
}

bool Authority::is_taken(TermId atom, std::optional<Takeover>* how) {
  if (takeovers_.empty()) return false;
  for (const Role& role : roles_in(atom)) {
    for (const Takeover& takeover : takeovers_) {
      if (!takeover.grants || takeover.role.caller_key != role.caller_key ||
          !c_.overlap(takeover.role.place, role.place) ||
          alias(c_.terms(), takeover.write.effect->subject, role.place) == Alias::No) {
        continue;
      }
      if (how != nullptr) *how = takeover;
      return true;
    }
  }
  return false;
}

bool Authority::is_fresh(const Use& write) {
  const TermId place = write.effect->subject;
  const TermList keys = c_.keys(place);
  const auto is_counter = [&](TermId source) {
    return any(write.entry->writes,
               [&](const Effect* other) { return other->subject == source && c_.adds(*other); });
  };
  // The address of a contract that the call creates, worked out from its salt.
  const bool creates = any(write.entry->calls, [](const Effect* call) {
    return call->inst->external == ExternalKind::Create;
  });
  if (any(keys, [&](TermId key) {
        return any(c_.places_in(key), is_counter) ||
               c_.is_made_of(key, Part::Result | Part::Clock) ||
               (creates && c_.is_made_of(key, Part::Hash) && c_.is_made_of(key, Part::This));
      }))
    return true;
  // A blank that is only one of the ways past a check shows nothing.
  const auto is_one_way = [&](TermId atom) {
    return any(c_.conditions(*write.entry, write.effect->guards), [&](TermId test) {
      return c_[test].is(TermKind::Or) && c_.has(test, Part::Sender) && among(c_.atoms(test), atom);
    });
  };
  return !keys.empty() && any(c_.checks(write), [&](TermId atom) {
    const bool is_blank = c_[atom].is(TermKind::Not) || (c_[atom].token == TokenKind::EqualEqual &&
                                                         c_[atom].right() == Terms::kFalse);
    return is_blank &&
           any(c_.places_in(atom),
               [&](TermId other) {
                 return any(c_.keys(other), [&](TermId key) { return among(keys, key); });
               }) &&
           !is_one_way(atom);
  });
}

std::optional<Authority::Takeover> Authority::judge(const Use& write, const Role& role) {
  const Entry& entry = *write.entry;
  const TermId value = write.effect->value;
  const GuardId at = write.effect->guards;
  if (!opening(write) || keeps_value(c_.terms(), *write.effect) || c_.is_temporary(write) ||
      c_.facts().access().only_refreshes(*write.effect) || is_paid(entry, at) ||
      is_entitled(entry, at) || wants_proof(entry, at))
    return std::nullopt;
  const TermList keys = c_.keys(write.effect->subject);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    // Callers may name their own delegates.
    if (i != role.caller_key && (c_.has(keys[i], Part::Caller) || acts_for(entry, at, keys[i])))
      return std::nullopt;
  }
  Takeover takeover{write, role, value != Terms::kFalse};
  const bool waits =
      any(c_.checks(entry, at), [&](TermId atom) { return c_.has(atom, Part::Clock); });
  if (role.caller_key) {
    const TermId member = *role.caller_key < keys.size() ? keys[*role.caller_key] : TermId{};
    const bool is_given = any(c_.writes_to(role.place), [&](const Use& other) {
      const TermId given = other.effect->value;
      const bool is_copy = c_.is_made_of(given, Part::Storage) &&
                           !c_.is_made_of(given, Part::Input) && c_[given].token != TokenKind::Pipe;
      return given != Terms::kFalse && !is_copy &&
             (other.entry->is_creation || is_administrative(*other.entry, other.effect->guards));
    });
    if (!member || !c_.is_chosen(member) || (waits && !takeover.grants)) return std::nullopt;
    const bool is_own = acts_for(entry, at, member);
    if (is_own && !takeover.grants) return std::nullopt;
    takeover.is_enrolment = is_own && !is_given;
    return takeover;
  }
  takeover.grants = c_.from(value, Source::Input) || c_.from(value, Source::Sender) ||
                    c_.from(value, Source::Earlier);
  const auto is_stored = [&](TermId atom) { return c_.has(atom, Part::Storage | Part::Result); };
  // A record of the last or the best caller is earned by what the entry point checks.
  const auto is_contest = [&](TermId atom) {
    return c_.is_order(atom) && c_.has(atom, Part::Storage) && c_.has(atom, Part::Input);
  };
  if (waits || is_fresh(write) ||
      (!c_.is_made_of(value, Part::Input | Part::Caller) && any(c_.checks(entry, at), is_stored)))
    return std::nullopt;
  if (c_.is_caller(value) && any(c_.checks(entry, at), is_contest)) return std::nullopt;
  return takeover;
}

}  // namespace solassay::analysis
