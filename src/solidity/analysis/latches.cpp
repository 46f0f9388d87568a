#include "solidity/analysis/latches.h"

#include <algorithm>
#include <unordered_map>

#include "solidity/analysis/places.h"

namespace solassay::analysis {
namespace {

using K = TermKind;

// Checks further off than this are not searched.
constexpr std::size_t kMostChecks = 256;

// Rewrites conditions as they are while a place holds a value, in a contract that is deployed.
class Assumption {
 public:
  // The `flags` are taken to be false.
  Assumption(Terms& terms, TermId place, TermId value, std::span<const TermId> flags = {})
      : terms_(terms), place_(place), value_(value), flags_(flags) {}

  bool fails(const Guards& guards, GuardId last) {
    return std::ranges::any_of(guards.checks(last, kMostChecks), [&](GuardId id) {
      return rewritten(guards[id].condition) == Terms::kFalse && saw_place_;
    });
  }

 private:
  TermId rewritten(TermId id) {
    if (const auto found = done_.find(id); found != done_.end()) return found->second;
    const TermId result = compute(id);
    return done_[id] = result;
  }

  [[nodiscard]] bool is_own_code_size(const Term& load) const {
    if (!terms_[load.a].is(K::Length) || !terms_[terms_[load.a].a].is(Builtin::Code)) return false;
    const std::vector<TermId> address = terms_.items(terms_[terms_[load.a].a].a);
    return address.size() == 1 && terms_[address.front()].is(Builtin::This);
  }

  TermId compute(TermId id) {
    const Term& term = terms_[id];
    if (term.is(K::Load)) {
      saw_place_ = saw_place_ || term.a == place_;
      if (term.a != place_ && std::ranges::find(flags_, term.a) != flags_.end())
        return Terms::kFalse;
      return term.a == place_ ? value_ : (is_own_code_size(term) ? Terms::kTrue : id);
    }
    if (term.kind < K::Not || term.kind > K::Convert || term.is(K::Unary)) return id;
    const TermId a = rewritten(term.a);
    const TermId b = term.b ? rewritten(term.b) : TermId{};
    if (a == term.a && b == term.b) return id;
    if (term.is(K::Not)) return terms_.negate(terms_.truth(a));
    if (term.is(K::Convert)) return terms_.convert(a, terms_[term.a].type, term.type);
    if (term.is(K::Binary)) return terms_.binary(term.token, a, b, term.type, term.is_checked);
    const TermId left = terms_.truth(a);
    return term.is(K::And) ? terms_.both(left, terms_.truth(b))
                           : terms_.either(left, terms_.truth(b));
  }

  Terms& terms_;
  TermId place_;
  TermId value_;
  std::span<const TermId> flags_;
  bool saw_place_ = false;
  std::unordered_map<TermId, TermId> done_;
};

bool is_write_of(const Terms& terms, const Effect& effect, TermId place) {
  return effect.kind == EffectKind::Write && terms.shape(effect.subject) == terms.shape(place) &&
         alias(terms, effect.subject, place) == Alias::Must;
}

// The variables that the trace raises and lowers again, and so are false between calls.
std::vector<TermId> passing_flags(const Terms& terms, const Trace& trace) {
  std::vector<TermId> raised;
  std::vector<TermId> flags;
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
  const std::vector<GuardId> last = trace.guards.checks(write.guards, 1);
  const Term& test = terms[last.empty() ? Terms::kTrue : trace.guards[last.front()].condition];
  return test.is(K::Not) && terms[test.a].is(K::Load) &&
         std::ranges::find(flags, terms[test.a].a) != flags.end();
}

// `count += 1; n = count; ...; require(n == count)`
bool is_compared_at_the_end(const Terms& terms, const Trace& trace, TermId place) {
  return std::ranges::any_of(trace.guards.checks(trace.success, 8), [&](GuardId id) {
    const Term& check = terms[trace.guards[id].condition];
    const auto loads_place = [&](TermId side) {
      return terms[side].is(K::Load) && terms[side].a == place;
    };
    return check.is(K::Binary) && check.token == TokenKind::EqualEqual && loads_place(check.a) &&
           loads_place(check.b);
  });
}

}  // namespace

std::vector<Latch> find_latches(Terms& terms, const Trace& trace, sema::Steps& steps) {
  std::vector<Latch> found;
  const std::vector<TermId> flags = passing_flags(terms, trace);
  for (const GuardId id : trace.guards.ids()) {
    const EffectId write = trace.guards[id].write;
    if (!write) continue;
    const Effect& effect = trace.effects[write];
    const auto is_known = [&](const Latch& latch) { return latch.place == effect.subject; };
    steps.take(found.size() + 1);
    if (std::ranges::any_of(found, is_known)) continue;
    if (is_compared_at_the_end(terms, trace, effect.subject)) {
      found.push_back({write, effect.subject, {}, true});
      continue;
    }
    const bool is_fixed =
        terms.number(effect.value) != nullptr || terms[effect.value].is(Builtin::This);
    // `require(owner == 0); owner = who;` runs once too.
    const TermId value = is_fixed ? effect.value : Terms::kTrue;
    if (!Assumption(terms, effect.subject, value, flags).fails(trace.guards, effect.guards))
      continue;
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
  return found;
}

bool is_held(const Terms& terms, const Trace& trace, const Latch& latch, EffectId during) {
  GuardId at = trace.effects[during].guards;
  while (at && trace.guards[at].write != latch.write) at = trace.guards[at].previous;
  for (EffectId id{latch.write.index + 1}; at && id < during; ++id.index) {
    const Effect& effect = trace.effects[id];
    if (latch.value && is_write_of(terms, effect, latch.place) && effects_after(trace, id)[during])
      return false;
  }
  return !!at;
}

bool is_stopped_by(Terms& terms, const Trace& trace, const Latch& latch) {
  if (!trace.can_succeed) return true;
  if (latch.value)
    return Assumption(terms, latch.place, latch.value).fails(trace.guards, trace.success);
  // A call that raises the counter makes the outer one fail.
  for (GuardId at = trace.success; at; at = trace.guards[at].previous) {
    if (trace.guards[at].write &&
        is_write_of(terms, trace.effects[trace.guards[at].write], latch.place))
      return true;
  }
  return false;
}

}  // namespace solassay::analysis
