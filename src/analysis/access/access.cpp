#include "analysis/access/access.h"

#include <algorithm>
#include <map>
#include <utility>

namespace solassay::analysis {

namespace {

// The flags that some call can leave raised. Any other is false between calls.
FlatSet<TermId> flags_left_raised(const Terms& terms, std::span<const EntryPoint> entries) {
  FlatSet<TermId> left;
  for (const EntryPoint& entry : entries) {
    FlatMap<TermId, const Effect*> last;
    for (const Effect& effect : entry.trace.effects) {
      if (effect.kind == EffectKind::Write) last[effect.subject] = &effect;
    }
    for (const auto& [place, write] : last) {
      if (write->value != Terms::kFalse) left.insert(terms.shape(place));
    }
  }
  return left;
}

// The variables that some transaction sets, and that none clears again.
FlatSet<TermId> places_set_for_good(const Terms& terms, std::span<const EntryPoint> entries) {
  FlatSet<TermId> set;
  FlatSet<TermId> cleared;
  for (const EntryPoint& entry : entries) {
    for (const Effect& effect : entry.trace.effects) {
      if (effect.kind != EffectKind::Write || !entry.is_transaction ||
          !is_fixed_place(terms, effect.subject))
        continue;
      const bool is_flag = terms[effect.subject].type == Types::kBool;
      const bool sets = is_flag ? effect.value == Terms::kTrue : effect.value != Terms::kFalse;
      (sets ? set : cleared).insert(effect.subject);
    }
  }
  erase_if(set, [&](TermId place) { return cleared.contains(place); });
  return set;
}

}  // namespace

Access::Access(const Terms& terms, std::span<const EntryPoint> entries, Callees callees,
               sema::Steps& steps)
    : terms_(terms),
      entries_(entries),
      callees_(std::move(callees)),
      granted_(terms),
      traits_(terms.size() + 1),
      verdicts_(entries.size()),
      left_raised_(flags_left_raised(terms, entries)),
      set_for_good_(places_set_for_good(terms, entries)) {
  traits_.front().is_trusted = true;
  for (TermId id{0}; id.index < terms.size(); ++id.index) judge(id);
  for (bool changed = true; changed;) {
    steps.take(terms.size() / 4);
    changed = false;
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
      steps.take(entries[entry].trace.effects.size() / 4);
      judge_guards(entry);
      changed = open_writes(entry) || changed;
    }
    if (changed) judge_again();
  }
}

void Access::judge(TermId id) {
  Traits& own = traits_[slot_after_none(id)];
  find_traits(id, own);
  own.reach = reach_of(id);
}

// Only the terms that hold a place which is no longer trusted, or a merge with the caller in it,
// whose traits also rest on its condition.
void Access::judge_again() {
  std::vector<std::uint8_t> is_stale(traits_.size());
  for (TermId id{0}; slot_after_none(id) < traits_.size(); ++id.index) {
    const Term& term = terms_[id];
    const auto [first, second] = term.parts();
    if ((is_stale[slot_after_none(first)] | is_stale[slot_after_none(second)]) == 0 &&
        !(terms_.is_stored(id) && at(id).is_trusted && granted_.at(term.place())) &&
        !(term.is(TermKind::Choice) && at(id).names_caller))
      continue;
    is_stale[slot_after_none(id)] = 1;
    judge(id);
  }
}

void Access::find_traits(TermId id, Traits& own) const {
  const Term& term = terms_[id];
  const Traits& a = at(term.parts()[0]);
  const Traits& b = at(term.parts()[1]);
  own = {.names_caller = a.names_caller,
         .is_trusted = a.is_trusted,
         .is_unknown = a.is_unknown,
         .is_given = a.is_given};
  own.names_caller |= b.names_caller;
  own.is_trusted &= b.is_trusted;
  own.is_unknown |= b.is_unknown;
  own.is_given |= b.is_given;
  own.is_given |= term.is(Builtin::Data);
  switch (term.kind) {
    case TermKind::Environment:
      own.is_caller = term.is(Builtin::Sender) || term.is(Builtin::Origin);
      own.is_trusted = term.is(Builtin::This);
      break;
    case TermKind::Apply:
      // Whoever signed speaks for the call.
      own.is_caller = term.is(Builtin::Ecrecover);
      own.is_trusted = own.is_trusted && !term.is(Builtin::Balance) && !term.is(Builtin::Data);
      break;
    case TermKind::Choice:
      own.is_caller = (a.is_caller || b.is_caller) && !lets_caller_pick(term);
      own.is_stored = (a.is_stored || b.is_stored) && (a.is_stored || a.is_trusted) &&
                      (b.is_stored || b.is_trusted);
      break;
    case TermKind::Convert:
      own.is_caller = a.is_caller && terms_.program().types()[term.type].bits >= 160;
      own.is_stored = a.is_stored;
      break;
    case TermKind::Binary:
      own.is_stored = term.right() == Terms::kTrue && a.is_stored;
      // A bridge shifts the sender of a message by a constant.
      own.is_caller = a.is_caller &&
                      (term.token == TokenKind::Plus || term.token == TokenKind::Minus) &&
                      terms_.number(term.right()) != nullptr;
      break;
    case TermKind::Load:
      own.is_stored = terms_.in_storage(term.place());
      // A field of a trusted contract's answer is as good as the answer.
      own.is_trusted = own.is_stored
                           ? !granted_.at(term.place())
                           : a.is_trusted && terms_[terms_.root(term.place())].is(TermKind::Result);
      own.is_given = own.is_given && !own.is_stored;
      break;
    case TermKind::Result:
      own.is_trusted = term.target() && a.is_trusted;
      own.is_given = a.is_given;
      break;
    case TermKind::Parameter:
      own.is_given = true;
      own.is_trusted = false;
      break;
    case TermKind::Opaque:
    case TermKind::Unknown:
      own.is_unknown |= term.is(TermKind::Unknown) || term.type == Types::kUnknown;
      own.is_trusted = false;
      break;
    default:
      break;
  }
  own.names_caller |= own.is_caller;
}

// Whether one side of a merge is an address that any caller can supply. A trusted forwarder that
// names the sender is no such caller.
bool Access::lets_caller_pick(const Term& choice) const {
  const TermId condition = choice.condition();
  const auto is_picked = [&](TermId side, TermId when) {
    return at(side).is_given && !at(side).is_caller && !at(side).is_stored &&
           (!when || at(when).reach == Reach::Anyone);
  };
  return is_picked(choice.if_true(), condition) ||
         is_picked(choice.if_false(), condition ? terms_.known_negation(condition) : TermId{});
}

// Of a value that is not zero only for some callers: `roles[msg.sender]`, or an authority's answer.
Reach Access::membership(TermId value) const {
  const Term& term = terms_[value];
  if (term.is(TermKind::Binary) && term.token == TokenKind::Amp)
    return std::max(at(term.left()).reach, at(term.right()).reach);
  if (term.is(TermKind::Convert)) return membership(term.operand());
  if (!at(value).names_caller) return Reach::Anyone;
  if (term.is(TermKind::Result)) return answer_of(value);
  if (!term.is(TermKind::Load) || !at(value).is_stored) return Reach::Anyone;
  if (at(value).is_trusted) return Reach::Privileged;
  return term.type == Types::kBool ? Reach::Takeable : Reach::Anyone;
}

// Of a call that names the caller.
Reach Access::answer_of(TermId result) const {
  const Term& term = terms_[result];
  if (term.type != Types::kBool || !at(result).is_trusted) return Reach::Anyone;
  // That a call went through, as a token's transfer does, grants nothing by itself.
  const Program& program = terms_.program();
  const bool only_reads =
      program.type(program.ast().child(term.declaration)).mutability == Mutability::View;
  const bool by_answer = term.component != Term::kSuccess;
  const TermList arguments = terms_.items(term.arguments());
  std::optional<Reach> known;
  for (std::size_t i = 0; i < arguments.size() && (only_reads || !by_answer); ++i) {
    if (at(arguments[i]).is_caller)
      known = std::max(known, callees_(term.declaration, i, by_answer));
  }
  return known.value_or(only_reads ? Reach::Privileged : Reach::Anyone);
}

Reach Access::past_if_caller(std::span<const TermId> conditions, TermId account,
                             sema::Steps& steps) {
  std::map<TermId, Traits> before;
  for (TermList work(conditions.begin(), conditions.end()); !work.empty();) {
    const TermId next = work.back();
    work.pop_back();
    if (next.index >= traits_.size() - 1 || !before.emplace(next, at(next)).second) continue;
    std::ranges::copy(terms_[next].parts(), std::back_inserter(work));
  }
  steps.take(before.size() / 4);
  if (!before.contains(account)) return Reach::Anyone;
  for (const auto& [id, old] : before) {
    Traits& own = traits_[slot_after_none(id)];
    find_traits(id, own);
    if (terms_[id].is(Builtin::Sender)) own = at({});
    if (id == account) own = {.is_caller = true, .names_caller = true};
    own.reach = reach_of(id);
  }
  Reach narrowest = Reach::Anyone;
  for (const TermId condition : conditions) {
    if (at(condition).names_caller) narrowest = std::max(narrowest, past(condition));
  }
  for (const auto& [id, old] : before) traits_[slot_after_none(id)] = old;
  return narrowest;
}

bool Access::only_refreshes(const Effect& write) const {
  const Term& value = terms_[write.value];
  if (!at(write.value).is_trusted || (!value.is(TermKind::Result) && !value.is(TermKind::Load)))
    return false;
  TermList asked = terms_.items(value.arguments());
  for (TermId step = value.place(); step; step = terms_[step].base())
    asked.push_back(terms_[step].key());
  for (TermId step = write.subject; step; step = terms_[step].base()) {
    const TermId key = terms_[step].key();
    if (!at(key).is_trusted && std::ranges::find(asked, key) == asked.end()) return false;
    if (terms_[step].is(TermKind::Slot) && !is_fixed_place(terms_, step)) return false;
  }
  return true;
}

Reach Access::comparison(const Term& term) const {
  const Number* left = terms_.number(term.left());
  if (term.token == TokenKind::BangEqual)
    return term.right() == Terms::kFalse ? membership(term.left()) : Reach::Anyone;
  if (term.token == TokenKind::Less || term.token == TokenKind::LessEqual) {
    const bool excludes_zero =
        left != nullptr && left->sign() >= (term.token == TokenKind::Less ? 0 : 1);
    return excludes_zero ? membership(term.right()) : Reach::Anyone;
  }
  return term.token == TokenKind::EqualEqual ? equality(term) : Reach::Anyone;
}

Reach Access::equality(const Term& term) const {
  const Number* right = terms_.number(term.right());
  for (const auto& [caller, other] :
       {std::pair(term.left(), term.right()), std::pair(term.right(), term.left())}) {
    if (!at(caller).is_caller || at(other).is_caller) continue;
    // A bad signature gives zero.
    if (other == Terms::kFalse && terms_[caller].is(Builtin::Ecrecover)) return Reach::Anyone;
    if (at(other).is_trusted) return Reach::Privileged;
    if (at(other).is_stored) return Reach::Takeable;
    // Such as an owner that assembly fetches.
    return at(other).is_given || terms_[other].is(TermKind::Environment) ? Reach::Anyone
                                                                         : Reach::Unknown;
  }
  // A role may be kept as the hash of its holder.
  const auto is_role = [&](TermId hash, TermId other) {
    return terms_[hash].is(Builtin::Keccak256) && at(hash).names_caller && !at(hash).is_given &&
           at(other).is_trusted;
  };
  if (is_role(term.left(), term.right()) || is_role(term.right(), term.left()))
    return Reach::Privileged;
  return right != nullptr && right->sign() != 0 ? membership(term.left()) : Reach::Anyone;
}

bool Access::is_open_until_set_up(TermId condition) const {
  const auto is_unset = [&](const Term& test) {
    const bool is_zero = test.token == TokenKind::EqualEqual && test.right() == Terms::kFalse;
    const Term& value = terms_[is_zero ? test.left() : test.operand()];
    const TypeKind kind = terms_.program().types()[value.type].kind;
    return (is_zero || test.is(TermKind::Not)) && kind != TypeKind::Integer &&
           kind != TypeKind::Enum && set_for_good_.contains(value.place());
  };
  const auto is_role = [&](TermId side) {
    return at(side).reach == Reach::Privileged ||
           (at(side).reach == Reach::Once && at(side).names_caller);
  };
  const Term& term = terms_[condition];
  return term.is(TermKind::Or) && ((is_role(term.right()) && is_unset(terms_[term.left()])) ||
                                   (is_role(term.left()) && is_unset(terms_[term.right()])));
}

Reach Access::reach_of(TermId id) const {
  const Term& term = terms_[id];
  if (term.is(TermKind::And)) return std::max(at(term.left()).reach, at(term.right()).reach);
  if (term.is(TermKind::Every))
    return term.may_have_no_pass() ? Reach::Anyone : at(term.operand()).reach;
  if (term.is(TermKind::Or)) {
    return is_open_until_set_up(id) ? Reach::Once
                                    : std::min(at(term.left()).reach, at(term.right()).reach);
  }
  // Such a flag is up only inside a call that is not open, as one that sets the contract up.
  if (term.type == Types::kBool && at(id).is_stored && at(id).is_trusted && term.place() &&
      is_fixed_place(terms_, term.place()) && !left_raised_.contains(terms_.shape(term.place())) &&
      !left_raised_.contains(terms_.shape(terms_.root(term.place()))))
    return Reach::Once;
  const Reach known =
      term.is(TermKind::Binary) && term.type == Types::kBool ? comparison(term) : membership(id);
  const bool is_missing_check =
      term.is(TermKind::Unknown) || (term.left() && term.token == TokenKind::BangEqual &&
                                     terms_[term.left()].is(TermKind::Unknown));
  return at(id).is_unknown && (at(id).names_caller || is_missing_check)
             ? std::max(known, Reach::Unknown)
             : known;
}

void Access::judge_guards(std::size_t entry) {
  const Trace& trace = entries_[entry].trace;
  Table<EffectId, bool> runs_once(trace.effects.size());
  Verdict first;
  for (const Lock& lock : entries_[entry].locks) {
    runs_once[lock.write] = !lock.is_released && !is_reset(lock);
    if (runs_once[lock.write] && lock.covers_all)
      first = {Reach::Once, trace.effects[lock.write].guards};
  }
  Table<GuardId, Verdict>& verdicts = verdicts_[entry];
  verdicts.resize(trace.guards.size());
  for (const GuardId id : trace.guards.ids()) {
    const Guard& guard = trace.guards[id];
    const Verdict before = guard.previous ? verdicts[guard.previous] : first;
    const Reach own = guard.write ? (runs_once[guard.write] ? Reach::Once : Reach::Anyone)
                                  : at(guard.condition).reach;
    verdicts[id] = own > before.reach ? Verdict{own, id} : before;
  }
}

Access::Verdict Access::of(std::size_t entry, GuardId guards) const {
  const auto verdict = [&](GuardId id) { return id ? verdicts_[entry][id] : Verdict{}; };
  const Verdict before = verdict(entries_[entry].trace.guards.last_after(guards));
  const Verdict after = verdict(entries_[entry].trace.success);
  const Verdict own = after.reach > before.reach ? after : before;
  return entries_[entry].past_proxies > own.reach ? Verdict{entries_[entry].past_proxies, {}} : own;
}

// Whether anyone can store another value than the lock's, and so run its code again.
bool Access::is_reset(const Lock& lock) const {
  const auto found = open_values_.find(lock.place);
  return found != open_values_.end() && found->second != lock.value;
}

bool Access::open_writes(std::size_t entry) {
  bool changed = false;
  for (const Effect& effect : entries_[entry].trace.effects) {
    if (effect.kind != EffectKind::Write || !is_open(entry, effect) || keeps_value(terms_, effect))
      continue;
    // Giving up a role takes none, and neither does moving another member into the gap.
    const Term& place = terms_[effect.subject];
    const bool rearranges = place.is(TermKind::Element) && at(place.key()).is_stored &&
                            at(place.key()).is_trusted && at(effect.value).is_trusted;
    if (effect.value != Terms::kFalse && !rearranges && !only_refreshes(effect) &&
        !raises_again(terms_, entries_[entry].trace, effect))
      changed = granted_.add(effect.subject, true) || changed;
    const auto [stored, is_new] = open_values_.try_emplace(effect.subject, effect.value);
    const bool differs = stored->second && stored->second != effect.value;
    if (differs) stored->second = {};
    changed = changed || is_new || differs;
  }
  return changed;
}

}  // namespace solassay::analysis
