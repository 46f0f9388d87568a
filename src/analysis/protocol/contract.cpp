#include "analysis/protocol/contract.h"

#include <utility>

#include "analysis/symbolic/term_text.h"
#include "solidity/sema/deployment.h"

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostAtoms = 512;

template <class Splits>
void flatten(const Terms& terms, TermId condition, Splits splits, TermList& out) {
  if (!splits(terms[condition])) {
    out.push_back(condition);
    return;
  }
  SmallVector<TermId, 32> work{condition};
  for (std::size_t seen = 0; !work.empty() && seen < kMostAtoms; ++seen) {
    const TermId next = work.back();
    const Term& term = terms[next];
    work.pop_back();
    if (!splits(term)) {
      out.push_back(next);
      continue;
    }
    const auto [first, second] = term.parts();
    if (second) work.push_back(second);
    work.push_back(first);
  }
}

bool is_logic(const Term& term) {
  return term.is(TermKind::And) || term.is(TermKind::Or) || term.is(TermKind::Every);
}

// Most of them are there several times, so those go first.
void sort_out(TermList& ids) {
  FlatSet<TermId> seen;
  erase_if(ids, [&](TermId id) { return !seen.insert(id).second; });
  std::ranges::sort(ids);
}

}  // namespace

Contract::Contract(const Protocol& within, NodeId declaration, Scope seen_as)
    : protocol(within),
      program(within.module.program()),
      ast(program.ast()),
      node(declaration),
      scope(seen_as),
      facts_(within, declaration, {}, seen_as),
      dependencies_(facts_.dependencies()),
      conditions_(facts_.terms(), dependencies_, facts_.steps()),
      is_whole_(is_deployable(program, declaration) &&
                !within.partial_contracts.contains(declaration)) {
  entries_.reserve(facts_.entries().size());
  for (const EntryPoint& point : facts_.entries())
    entries_.push_back(make_entry(terms(), point, entries_.size()));
  for (const Entry& entry : entries_) {
    is_whole_ = is_whole_ && !entry.has_unknown && entry.trace->frames.size() > 0;
    for (const Effect* write : entry.writes)
      writes_.by_root[terms().shape(terms().root(write->subject))].push_back({&entry, write});
    for (const Effect* read : entry.reads)
      reads_.by_root[terms().shape(terms().root(read->subject))].push_back({&entry, read});
  }
}

std::string Contract::text(TermId id) const {
  return "`" + shorten(term_text(terms(), id), 70) + "`";
}

bool Contract::mentions_any(TermId whole, std::span<const TermId> parts) {
  return any(parts, [&](TermId part) { return mentions(whole, part); });
}

TermList Contract::inputs_in(TermId id) {
  if (!has(id, Part::Input)) return {};
  TermList found = values_in(id);
  erase_if(found, [&](TermId part) {
    return !terms()[part].is(TermKind::Parameter) && !terms()[part].is(Builtin::Data);
  });
  return found;
}

TermList Contract::places_in(TermId id) {
  TermList found;
  if (!has(id, Part::Storage)) return found;
  for (const TermId part : values_in(id)) {
    if (is_stored(part)) found.push_back(terms()[part].place());
  }
  return found;
}

TermId Contract::unconverted(TermId id) const {
  while (id && terms()[id].is(TermKind::Convert)) id = terms()[id].operand();
  return id;
}

TermList Contract::keys(TermId place) const {
  TermList found;
  for (; terms()[place].is_step(); place = terms()[place].base()) {
    if (terms()[place].is(TermKind::Element)) found.push_back(terms()[place].key());
  }
  // Assembly hashes its keys itself, the innermost last.
  for (TermId slot = terms()[place].is(TermKind::Slot) && !is_fixed(place)
                         ? terms()[place].slot_number()
                         : TermId{};
       slot;) {
    const TermId number_of_slot = unconverted(std::exchange(slot, {}));
    const bool is_hash = terms()[number_of_slot].is(Builtin::Keccak256);
    for (const TermId word :
         is_hash ? terms().items(terms()[number_of_slot].arguments()) : TermList{number_of_slot}) {
      if (is_hash && terms()[unconverted(word)].is(Builtin::Keccak256)) {
        slot = word;
      } else if (number(word) == nullptr) {
        found.push_back(word);
      }
    }
  }
  std::ranges::reverse(found);
  return found;
}

bool Contract::overlap(TermId a, TermId b) const {
  if (a == b) return true;
  const Term& root = terms()[terms().shape(terms().root(a))];
  return same_root(a, b) && (!root.is(TermKind::Slot) || root.slot_number()) &&
         alias(terms(), terms().shape(a), terms().shape(b)) != Alias::No;
}

std::span<const Use> Contract::uses_of(TermId place, Index& index) {
  const TermId shape = terms().shape(place);
  const auto [found, is_new] = index.by_shape.try_emplace(shape);
  if (is_new) {
    const std::vector<Use>& near = index.by_root[terms().shape(terms().root(place))];
    facts_.steps().take(near.size() / 8);
    std::ranges::copy_if(near, std::back_inserter(found->second), [&](const Use& use) {
      return overlap(terms().shape(use.effect->subject), shape);
    });
  }
  facts_.steps().take(found->second.size() / 32);
  return found->second;
}

bool Contract::changes_by(const Effect& write, TokenKind op) const {
  const auto is_old = [&](TermId side) {
    return is_stored(side = unconverted(side)) && terms()[side].place() == write.subject;
  };
  const Term& value = terms()[unconverted(write.value)];
  return value.is(TermKind::Binary) && value.token == op &&
         (is_old(value.left()) || (op == TokenKind::Plus && is_old(value.right())));
}

bool Contract::is_argument(TermId id) const {
  const Term& term = terms()[id];
  if (term.is(TermKind::Load))
    return !terms()[term.place()].is(TermKind::Length) &&
           terms()[terms().root(term.place())].is(TermKind::Parameter);
  const Term& decoded = term.is(TermKind::Opaque) ? terms()[term.source()] : term;
  return term.is(TermKind::Parameter) ||
         (decoded.is(Builtin::Decode) && is_made_of(decoded.arguments(), Part::Input));
}

bool Contract::is_temporary(const Use& write) {
  const Entry& entry = *write.entry;
  const Guards& guards = entry.trace->guards;
  facts_.steps().take(entry.writes.size() / 8);
  return any(entry.writes, [&](const Effect* other) {
    const Effect& later = *std::max(other, write.effect);
    return other != write.effect && other->subject == write.effect->subject &&
           (number(later.value) != nullptr || keeps_value(terms(), later)) &&
           (guards.last_after(other->guards) == guards.last_after(write.effect->guards) ||
            (write.effect->in_loop && other == &later &&
             guards.last_after(later.guards) == entry.trace->success));
  });
}

bool Contract::is_release(const Use& write) {
  const TermId place = write.effect->subject;
  const TermId value = write.effect->value;
  if (!is_fixed(place) || number(value) == nullptr) return false;
  facts_.steps().take(write.entry->writes.size() / 16);
  const auto starts_so = [&](const Effect* first) {
    return first->subject == place && first->value == value;
  };
  const auto takes = [&](const Effect* earlier) {
    return earlier < write.effect && earlier->subject == place && earlier->value != value &&
           !has(earlier->value, Part::Storage | Part::Value | Part::Result | Part::Caller);
  };
  return (value == Terms::kFalse || any(entries_.front().writes, starts_so)) &&
         any(write.entry->writes, takes);
}

bool Contract::is_transient(TermId place) const {
  return terms()[terms().root(place)].is_transient();
}

bool Contract::always_follows(const Entry& entry, const Effect& effect,
                              const std::vector<const Effect*>& earlier) {
  if (earlier.empty()) return false;
  facts_.steps().take(entry.trace->segments.size() / 8);
  // Two branches on one condition are taken together.
  const auto is_implied = [&](const Effect* one) {
    const TermList& known = conditions(entry, effect.guards);
    const GuardId fork = entry.trace->guards.shared(one->guards, effect.guards);
    const GuardId last = entry.trace->guards.last_after(fork);
    for (GuardId at = one->guards; at != fork && at != last;
         at = entry.trace->guards[at].previous) {
      const Guard& guard = entry.trace->guards[at];
      if (guard.frame && !guard.is_required && !among(known, guard.condition)) return false;
    }
    return true;
  };
  return analysis::always_follows(*entry.trace, effect, earlier) || any(earlier, is_implied);
}

bool Contract::is_vouched_for(NodeId declaration) const {
  return declaration && !protocol.trusted.empty() &&
         (among(protocol.trusted, ast.name(declaration)) ||
          among(protocol.trusted, ast.qualified_name(declaration)));
}

TermList Contract::conditions_before(const Entry& entry, GuardId at) {
  const Guards& guards = entry.trace->guards;
  TermList found;
  for (; at; at = guards[at].previous) {
    if (!guards[at].write)
      flatten(
          terms(), guards[at].condition, [](const Term& term) { return term.is(TermKind::And); },
          found);
  }
  facts_.steps().take(found.size() / 32);
  return found;
}

TermList Contract::atoms(TermId condition) const {
  TermList found;
  flatten(terms(), condition, is_logic, found);
  return found;
}

const TermList& Contract::decisions(const Entry& entry) {
  const auto [found, is_new] = decisions_.try_emplace(entry.index);
  if (is_new) {
    for (const Guard* gate : entry.gates)
      flatten(terms(), gate->condition, is_logic, found->second);
    // `require(a || b)` has no gate for `a` alone.
    for (const TermId condition : conditions(entry, {}))
      flatten(terms(), condition, is_logic, found->second);
    sort_out(found->second);
  }
  facts_.steps().take(found->second.size() / 32);
  return found->second;
}

bool Contract::needs_a_record(TermId atom) const {
  constexpr Part kRecord = Part::Storage | Part::Result | Part::Unknown;
  const Term& term = terms()[atom];
  if (term.is(TermKind::Not) || !has(atom, kRecord)) return false;
  if (is_order(atom)) return has(term.right(), kRecord);
  if (term.token == TokenKind::EqualEqual) return term.right() != Terms::kFalse;
  return term.token != TokenKind::BangEqual || term.right() == Terms::kFalse;
}

const Effect* Contract::call_of(const Entry& entry, TermId result) const {
  const auto found =
      std::ranges::lower_bound(entry.calls, terms()[result].time(), {},
                               [&](const Effect* call) { return terms()[call->result].time(); });
  return found != entry.calls.end() && terms()[(*found)->result].time() == terms()[result].time()
             ? *found
             : nullptr;
}

bool Contract::must_succeed(const Entry& entry, const Effect& call) {
  if (!is_low_level(*call.inst) && ast.kind(ast.parent(call.inst->node)) != NodeKind::Try)
    return true;
  const auto is_success = [&](TermId atom) {
    const Term& test = terms()[atom];
    const auto is_flag = [&](TermId id) {
      return terms()[id].is(TermKind::Result) && terms()[id].component == 0 &&
             call_of(entry, id) == &call;
    };
    return !test.is(TermKind::Not) &&
           (test.token != TokenKind::EqualEqual || test.right() != Terms::kFalse) &&
           any(values_in(atom), is_flag);
  };
  const auto demands = [&](TermId condition) {
    return has(condition, Part::Result) && any(atoms(condition), is_success);
  };
  return any(entry.checks, [&](const Guard* check) { return demands(check->condition); });
}

}  // namespace solassay::analysis
