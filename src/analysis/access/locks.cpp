#include "analysis/access/locks.h"

#include <algorithm>
#include <optional>

#include "analysis/symbolic/places.h"

namespace solassay::analysis {
namespace {

// Checks further off than this are not searched.
constexpr std::size_t kMostChecks = 256;

// Rewrites conditions as they are while a place holds a value, in a contract that is deployed.
class Assumption {
 public:
  // The `flags` are taken to be false.
  Assumption(Terms& terms, TermId place, TermId value, std::span<const TermId> flags = {})
      : terms_(terms), place_(place), value_(value), flags_(flags) {}

  // The other place of a lock that is kept in one of two.
  Assumption& with_twin(const Lock& lock) {
    twin_ = lock.twin_place;
    twin_value_ = lock.twin_value;
    return *this;
  }

  // Other readings of the place stay as they are.
  Assumption& only_for(TermId reading) {
    reading_ = reading;
    return *this;
  }

  bool fails(const Guards& guards, GuardId last) {
    FlatSet<TermId> held;
    return std::ranges::any_of(guards.checks(last, kMostChecks), [&](GuardId id) {
      const TermId test = rewritten(guards[id].condition);
      if (test == guards[id].condition) return false;
      held.insert(test);
      return saw_place_ && (test == Terms::kFalse || held.contains(terms_.known_negation(test)));
    });
  }

 private:
  TermId rewritten(TermId id) {
    if (const auto found = done_.find(id); found != done_.end()) return found->second;
    const TermId result = compute(id);
    return done_[id] = result;
  }

  [[nodiscard]] bool is_own_code_size(const Term& load) const {
    if (!terms_[load.place()].is(TermKind::Length) ||
        !terms_[terms_[load.place()].base()].is(Builtin::Code))
      return false;
    const TermList address = terms_.items(terms_[terms_[load.place()].base()].arguments());
    return address.size() == 1 && terms_[address.front()].is(Builtin::This);
  }

  TermId compute(TermId id) {
    const Term& term = terms_[id];
    if (term.is(TermKind::Load)) {
      if (reading_ && term.place() == place_ && id != reading_) return id;
      saw_place_ = saw_place_ || term.place() == place_;
      if (term.place() == twin_) return twin_value_;
      if (term.place() != place_ && std::ranges::find(flags_, term.place()) != flags_.end())
        return Terms::kFalse;
      return term.place() == place_ ? value_ : (is_own_code_size(term) ? Terms::kTrue : id);
    }
    if (term.kind < TermKind::Not || term.kind > TermKind::Convert || term.is(TermKind::Unary))
      return id;
    const auto [first, second] = term.parts();
    const TermId a = rewritten(first);
    const TermId b = second ? rewritten(second) : TermId{};
    if (a == first && b == second) return id;
    if (term.is(TermKind::Not)) return terms_.negate(terms_.truth(a));
    if (term.is(TermKind::Convert))
      return terms_.convert(a, terms_[term.operand()].type, term.type);
    if (term.is(TermKind::Binary))
      return terms_.binary(term.token, a, b, term.type, term.is_checked);
    const TermId left = terms_.truth(a);
    return term.is(TermKind::And) ? terms_.both(left, terms_.truth(b))
                                  : terms_.either(left, terms_.truth(b));
  }

  Terms& terms_;
  TermId place_;
  TermId value_;
  std::span<const TermId> flags_;
  TermId twin_;
  TermId twin_value_;
  TermId reading_;
  bool saw_place_ = false;
  FlatMap<TermId, TermId> done_;
};

bool is_write_of(const Terms& terms, const Effect& effect, TermId place) {
  return effect.kind == EffectKind::Write && terms.shape(effect.subject) == terms.shape(place) &&
         alias(terms, effect.subject, place) == Alias::Must;
}

// The variables that the trace raises and lowers again, and so are false between calls.
TermList passing_flags(const Terms& terms, const Trace& trace) {
  TermList raised;
  TermList flags;
  for (const Effect& effect : trace.effects) {
    if (effect.kind != EffectKind::Write || terms[effect.subject].type != Types::kBool ||
        !is_fixed_place(terms, effect.subject))
      continue;
    if (effect.value == Terms::kTrue && raised.size() < 8) raised.push_back(effect.subject);
    if (effect.value == Terms::kFalse && flags.size() < 8 &&
        std::ranges::find(raised, effect.subject) != raised.end())
      flags.push_back(effect.subject);
  }
  return flags;
}

// Whether the nearest check before the write is that one of the flags is not raised.
bool is_behind_flag(const Terms& terms, const Trace& trace, const Effect& write,
                    std::span<const TermId> flags) {
  const GuardList last = trace.guards.checks(write.guards, 1);
  const Term& test = terms[last.empty() ? Terms::kTrue : trace.guards[last.front()].condition];
  return test.is(TermKind::Not) && terms[test.operand()].is(TermKind::Load) &&
         std::ranges::find(flags, terms[test.operand()].place()) != flags.end();
}

// A lock may note a mode beside being held, as `ENTERED + flag` does.
TermId without_flag(const Terms& terms, TermId value) {
  const Term& sum = terms[value];
  return sum.token == TokenKind::Plus && terms[sum.left()].type == Types::kBool ? sum.right()
                                                                                : value;
}

// `count += 1; n = count; ...; require(n == count)`
bool is_compared_at_the_end(const Terms& terms, const Trace& trace, TermId place) {
  return std::ranges::any_of(trace.guards.checks(trace.success, 8), [&](GuardId id) {
    const Term& check = terms[trace.guards[id].condition];
    const auto loads_place = [&](TermId side) {
      return terms[side].is(TermKind::Load) && terms[side].place() == place;
    };
    return check.is(TermKind::Binary) && check.token == TokenKind::EqualEqual &&
           loads_place(check.left()) && loads_place(check.right());
  });
}

// `was = flag; flag = true; require(!was);`, where the check comes after the write.
std::optional<Lock> checked_afterwards(Terms& terms, const Trace& trace, GuardId at) {
  const EffectId write = trace.guards[at].write;
  const Effect& effect = trace.effects[write];
  const Effect& before = trace.effects[EffectId{std::max(write.index, 1U) - 1}];
  if (before.kind != EffectKind::Read || before.subject != effect.subject ||
      terms.number(effect.value) == nullptr || !is_fixed_place(terms, effect.subject))
    return std::nullopt;
  const auto stops = [&](TermId value) {
    return Assumption(terms, effect.subject, value)
        .only_for(before.result)
        .fails(trace.guards, trace.guards.last_after(at));
  };
  if (!stops(effect.value)) return std::nullopt;
  const auto undoes = [&](const Effect& later) {
    return &later > &effect && is_write_of(terms, later, effect.subject) && !stops(later.value);
  };
  return Lock{write, effect.subject, effect.value, std::ranges::any_of(trace.effects, undoes)};
}

// Two locks of which no path takes both are one, kept where a setting says.
void pair_twins(const Trace& trace, std::vector<Lock>& locks) {
  std::vector<Lock*> released;
  for (Lock& lock : locks) {
    if (lock.is_released && lock.value) released.push_back(&lock);
  }
  if (released.size() != 2 || effects_after(trace, released[0]->write)[released[1]->write]) return;
  for (std::size_t i = 0; i < 2; ++i) {
    released[i]->twin_place = released[1 - i]->place;
    released[i]->twin_value = released[1 - i]->value;
  }
}

}  // namespace

std::vector<Lock> find_locks(Terms& terms, const Trace& trace, sema::Steps& steps) {
  std::vector<Lock> found;
  const TermList flags = passing_flags(terms, trace);
  for (const GuardId id : trace.guards.ids()) {
    const EffectId write = trace.guards[id].write;
    if (!write) continue;
    const Effect& effect = trace.effects[write];
    const auto is_known = [&](const Lock& lock) { return lock.place == effect.subject; };
    steps.take(found.size() + 1);
    if (std::ranges::any_of(found, is_known)) continue;
    if (is_compared_at_the_end(terms, trace, effect.subject)) {
      found.push_back({write, effect.subject, {}, true});
      continue;
    }
    const TermId held = without_flag(terms, effect.value);
    const bool is_fixed = terms.number(held) != nullptr || terms[held].is(Builtin::This);
    // `require(owner == 0); owner = who;` runs once too.
    const TermId value = is_fixed ? held : Terms::kTrue;
    if (!Assumption(terms, effect.subject, value, flags).fails(trace.guards, effect.guards)) {
      if (const std::optional<Lock> lock = checked_afterwards(terms, trace, id))
        found.push_back(*lock);
      continue;
    }
    if (!is_fixed &&
        (Assumption(terms, effect.subject, Terms::kFalse).fails(trace.guards, effect.guards) ||
         !Assumption(terms, effect.subject, terms.constant(Number::power_of_two(159)))
              .fails(trace.guards, effect.guards)))
      continue;
    steps.take(trace.effects.size() / 8);
    const auto undoes = [&](const Effect& later) {
      return &later > &effect && is_write_of(terms, later, effect.subject) &&
             later.value != effect.value;
    };
    const bool covers_all =
        is_behind_flag(terms, trace, effect, flags) &&
        Assumption(terms, effect.subject, value, flags).fails(trace.guards, trace.success);
    found.push_back(
        {write, effect.subject, value, std::ranges::any_of(trace.effects, undoes), covers_all});
  }
  pair_twins(trace, found);
  return found;
}

bool is_held(const Terms& terms, const Trace& trace, const Lock& lock, EffectId during) {
  if (lock.twin_place) {
    std::vector<const Effect*> takes;
    for (const Effect& effect : std::span(&*trace.effects.begin(), during.index)) {
      if (!is_write_of(terms, effect, lock.place) && !is_write_of(terms, effect, lock.twin_place))
        continue;
      if (without_flag(terms, effect.value) !=
          (effect.subject == lock.place ? lock.value : lock.twin_value))
        return false;
      takes.push_back(&effect);
    }
    return always_follows(trace, trace.effects[during], takes);
  }
  GuardId at = trace.effects[during].guards;
  while (at && trace.guards[at].write != lock.write) at = trace.guards[at].previous;
  for (EffectId id{lock.write.index + 1}; at && id < during; ++id.index) {
    const Effect& effect = trace.effects[id];
    if (lock.value && is_write_of(terms, effect, lock.place) && effects_after(trace, id)[during])
      return false;
  }
  return !!at;
}

bool is_stopped_by(Terms& terms, const Trace& trace, const Lock& lock, GuardId point) {
  if (!trace.can_succeed) return true;
  if (lock.value) {
    Assumption held(terms, lock.place, lock.value);
    return held.with_twin(lock).fails(trace.guards, trace.success) ||
           (point && held.fails(trace.guards, point));
  }
  // A call that raises the counter makes the outer one fail.
  for (GuardId at = trace.success; at; at = trace.guards[at].previous) {
    if (trace.guards[at].write &&
        is_write_of(terms, trace.effects[trace.guards[at].write], lock.place))
      return true;
  }
  return false;
}

}  // namespace solassay::analysis
