#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "analysis/interfaces/message.h"
#include "analysis/protocol/conditions.h"
#include "analysis/protocol/contract_facts.h"
#include "analysis/protocol/entry.h"
#include "analysis/symbolic/ranges.h"

namespace solassay::analysis {

template <class Range, class Test>
bool any(const Range& range, Test test) {
  return std::any_of(std::begin(range), std::end(range), test);
}
template <class Range, class Test>
bool all(const Range& range, Test test) {
  return std::all_of(std::begin(range), std::end(range), test);
}
template <class Range, class Value>
bool among(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

// An effect, and the entry point that has it.
struct Use {
  const Entry* entry = nullptr;
  const Effect* effect = nullptr;
};

// One contract as it is deployed, and the questions that rules ask of it. Any of them may throw
// `Steps::Exhausted`.
class Contract {
 public:
  Contract(const Protocol& within, NodeId declaration, Scope seen_as = Scope::Protocol);

  const Protocol& protocol;
  const Program& program;
  const Ast& ast;
  const NodeId node;
  const Scope scope;

  // The creation code first.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  // Whether it is deployed as it is, and no code that it runs is missing.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  ContractFacts& facts() { return facts_; }

  // An analysis that rules share, made on first use from `Analysis(contract)`.
  template <class Analysis>
  Analysis& get() {
    std::shared_ptr<void>& made = analyses_[typeid(Analysis)];
    if (!made) made = std::make_shared<Analysis>(*this);
    return *static_cast<Analysis*>(made.get());
  }

  // Values.
  [[nodiscard]] const Terms& terms() const { return facts_.terms(); }
  const Term& operator[](TermId id) const { return terms()[id]; }
  [[nodiscard]] const sema::Type& type(TermId id) const {
    return program.types()[terms()[id].type];
  }
  [[nodiscard]] const Number* number(TermId id) const { return terms().number(id); }
  // In backticks.
  [[nodiscard]] std::string text(TermId id) const;
  [[nodiscard]] bool has(TermId id, Part any) const { return dependencies_.has(id, any); }
  // The same, but for the keys of storage and the arguments of calls.
  [[nodiscard]] bool is_made_of(TermId id, Part any) const {
    return overlaps(dependencies_.of_value(id), any);
  }
  [[nodiscard]] bool from(TermId id, Source source) const { return facts_.taint().has(id, source); }
  [[nodiscard]] bool is_caller(TermId id) const { return id && facts_.access().is_caller(id); }
  // Whether this caller or an earlier one picks the value.
  [[nodiscard]] bool is_chosen(TermId id) const {
    return from(id, Source::Input) || from(id, Source::Sender) || from(id, Source::Earlier);
  }
  [[nodiscard]] bool is_address(TermId id) const {
    return type(id).is(TypeKind::Address) || type(id).is(TypeKind::Contract);
  }
  [[nodiscard]] bool is_own_balance(TermId id) const {
    return overlaps(dependencies_.own(id), Part::Balance);
  }
  [[nodiscard]] bool is_hash(TermId id) const { return dependencies_.own(id) == Part::Hash; }
  bool mentions(TermId whole, TermId part) { return dependencies_.mentions(whole, part); }
  bool mentions_any(TermId whole, std::span<const TermId> parts);
  TermList all_in(TermId id) { return dependencies_.all_in(id); }
  FlatSet<TermId> all_behind(TermList ids) { return dependencies_.all_behind(std::move(ids)); }
  TermList values_in(TermId id) { return dependencies_.values_in(id); }
  // Whether the value is an argument, an element of one, or decoded from one.
  [[nodiscard]] bool is_argument(TermId id) const;
  // The arguments and the calldata that the value is made of.
  TermList inputs_in(TermId id);
  // The places in storage that the value is made of.
  TermList places_in(TermId id);
  [[nodiscard]] TermId unconverted(TermId id) const;
  [[nodiscard]] Ranges ranges(const Entry& entry, GuardId at) const {
    return {terms(), entry.trace->guards, at};
  }

  // Places.
  [[nodiscard]] bool is_stored(TermId id) const { return terms().is_stored(id); }
  [[nodiscard]] bool is_fixed(TermId place) const { return is_fixed_place(terms(), place); }
  // Reading such a place is no effect, so `reads_of` has nothing for it.
  [[nodiscard]] bool is_immutable(TermId place) const {
    return terms()[place].is(TermKind::State) &&
           ast[terms()[place].declaration].mutability == Mutability::Immutable;
  }
  // From the outermost mapping or array inwards.
  [[nodiscard]] TermList keys(TermId place) const;
  // Whether the two overlap for some keys.
  [[nodiscard]] bool overlap(TermId a, TermId b) const;
  [[nodiscard]] bool same_root(TermId a, TermId b) const {
    return terms().shape(terms().root(a)) == terms().shape(terms().root(b));
  }
  std::span<const Use> writes_to(TermId place) { return uses_of(place, writes_); }
  std::span<const Use> reads_of(TermId place) { return uses_of(place, reads_); }
  // Whether the write stores what was there, plus or minus something.
  [[nodiscard]] bool adds(const Effect& write) const { return changes_by(write, TokenKind::Plus); }
  [[nodiscard]] bool subtracts(const Effect& write) const {
    return changes_by(write, TokenKind::Minus);
  }
  // Whether the write is one of a pair that sets a place for the length of a call, and then puts
  // back a constant or what was there.
  bool is_temporary(const Use& write);
  // Whether the write lowers a flag that its own call raised.
  bool is_release(const Use& write);
  [[nodiscard]] bool is_transient(TermId place) const;
  // Whether the earlier effects, taken together, lie on every path to this one.
  bool always_follows(const Entry& entry, const Effect& effect,
                      const std::vector<const Effect*>& earlier);
  // Whether the user vouches for the declaration.
  [[nodiscard]] bool is_vouched_for(NodeId declaration) const;

  // Conditions.
  // These two are asked at a point; see `Conditions`. No guard is the start of the entry point.
  const TermList& conditions(const Entry& entry, GuardId at) {
    return conditions_.certain(entry, at);
  }
  const TermList& checks(const Entry& entry, GuardId at) { return conditions_.checks(entry, at); }
  const TermList& checks(const Use& use) { return checks(*use.entry, use.effect->guards); }
  // Those that hold before the point, the nearest first.
  [[nodiscard]] TermList conditions_before(const Entry& entry, GuardId at);
  // The condition without its `&&` and `||`.
  [[nodiscard]] TermList atoms(TermId condition) const;
  // A comparison or flag that passes the test, in a branch that leads to a write, a call or
  // success; or none. It is evidence that the code decides by something, and never that a point is
  // guarded.
  template <class Test>
  TermId find_decision(const Entry& entry, Test test) {
    const TermList& found = decisions(entry);
    const auto first = std::ranges::find_if(found, test);
    return first == found.end() ? TermId{} : *first;
  }
  // Whether the atom is false while the storage that it reads is blank, and the calls answer zero.
  [[nodiscard]] bool needs_a_record(TermId atom) const;
  [[nodiscard]] bool is_order(TermId id) const {
    return terms()[id].token == TokenKind::Less || terms()[id].token == TokenKind::LessEqual;
  }
  // Whether the entry point reverts unless the call succeeds.
  bool must_succeed(const Entry& entry, const Effect& call);
  // The call that gives a `Result`.
  [[nodiscard]] const Effect* call_of(const Entry& entry, TermId result) const;

 private:
  struct Index {
    std::unordered_map<TermId, std::vector<Use>> by_root;
    std::unordered_map<TermId, std::vector<Use>> by_shape;
  };
  std::span<const Use> uses_of(TermId place, Index& index);
  [[nodiscard]] bool changes_by(const Effect& write, TokenKind op) const;
  const TermList& decisions(const Entry& entry);

  ContractFacts facts_;
  Dependencies dependencies_;
  Conditions conditions_;
  std::vector<Entry> entries_;
  bool is_whole_;
  Index writes_;
  Index reads_;
  std::unordered_map<std::size_t, TermList> decisions_;
  std::map<std::type_index, std::shared_ptr<void>> analyses_;
};

// Whether the entry point uses the place as a lock: it sets it, and releases it again.
inline bool is_lock(Contract& c, const Entry& entry, TermId place) {
  return any(c.facts().entries()[entry.index].locks,
             [&](const Lock& lock) { return lock.is_released && lock.place == place; });
}

// Whether both are readings of the contract's own balance, and the first is the later.
inline bool is_later_balance(const Contract& c, TermId later, TermId earlier) {
  return c.is_own_balance(later) && c.is_own_balance(earlier) &&
         c[later].time() > c[earlier].time();
}

inline bool changes_state(const Contract& c, const Entry& entry) {
  return !entry.writes.empty() || !entry.destructions.empty() ||
         any(entry.calls, [&](const Effect* call) { return !only_reads(c.ast, *call); });
}

inline Reach reach_of(Contract& c, const Use& use) {
  return c.facts().access().of(use.entry->index, use.effect->guards).reach;
}

// Whether the write is part of creation, or of set-up that runs once.
inline bool is_initial(Contract& c, const Use& write) {
  return write.entry->is_creation || reach_of(c, write) == Reach::Once;
}

}  // namespace solassay::analysis
