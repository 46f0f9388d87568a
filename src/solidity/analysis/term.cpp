#include "solidity/analysis/term.h"

#include <algorithm>
#include <utility>

#include "solidity/sema/arithmetic.h"

namespace solassay::analysis {
namespace {

using K = TermKind;
using T = TokenKind;

// Every walk over a term may recurse.
constexpr std::uint32_t kMostDepth = 48;

}  // namespace

std::size_t Terms::Hash::operator()(const Term& term) const {
  constexpr std::size_t kOdd = 0x9E3779B97F4A7C15U;
  const std::size_t kinds = (static_cast<std::size_t>(term.kind) << 16U) |
                            (static_cast<std::size_t>(term.token) << 8U) |
                            static_cast<std::size_t>(term.builtin);
  return (((pair_key(term.a.index, term.b.index) * kOdd) +
           pair_key(term.declaration.index, term.tag)) *
          kOdd) +
         kinds;
}

Terms::Terms(const Program& program) : program_(program) {
  constant(Number(0));
  constant(Number(1));
  facts_[kFalse.index].negation = kTrue;
  facts_[kTrue.index].negation = kFalse;
}

TermId Terms::add(const Term& term, std::uint32_t depth) {
  const TermId id = TermId::at(terms_.size());
  terms_.push_back(term);
  facts_.push_back({.depth = depth, .root = id, .shape = id});
  return id;
}

TermId Terms::make(const Term& term) {
  if (const auto found = ids_.find(term); found != ids_.end()) return found->second;
  const auto depth_of = [&](TermId part) { return part ? facts_[part.index].depth : 0; };
  const std::uint32_t depth = 1 + std::max(depth_of(term.a), depth_of(term.b));
  if (depth > kMostDepth) return ids_[term] = opaque({}, term.type, term.a, term.b);
  const TermId id = ids_[term] = add(term, depth);
  Term erased = term;
  if (term.is_step()) {
    facts_[id.index].root = root(term.a);
    erased.a = shape(term.a);
    erased.b = {};
  } else if (term.is(K::Slot) && term.a) {
    // Slots that are worked out at run time are not told apart.
    const bool is_fixed = (*this)[term.a].is(K::Constant) || (*this)[term.a].is(K::Named);
    erased = {.kind = K::Slot, .tag = term.tag, .a = is_fixed ? term.a : TermId{}};
  }
  if (erased != term) {
    const TermId made = make(erased);
    facts_[id.index].shape = made;
  }
  return id;
}

TermId Terms::constant(const Number& value) {
  const auto [entry, is_new] = constants_.try_emplace(value);
  if (is_new) {
    entry->second =
        add({.kind = K::Constant, .tag = static_cast<std::uint32_t>(numbers_.size())}, 1);
    numbers_.push_back(value);
  }
  return entry->second;
}

const Number* Terms::number(TermId id) const {
  return id && (*this)[id].is(K::Constant) ? &numbers_[(*this)[id].tag] : nullptr;
}

TermId Terms::opaque(NodeId node, TypeId type, TermId a, TermId b) {
  return add({.type = type, .declaration = node, .a = a, .b = b}, 1);
}

TermId Terms::list(std::span<const TermId> items) {
  TermId rest;
  for (std::size_t i = items.size(); i-- > 0;) {
    if (items[i]) rest = make({.kind = K::List, .a = items[i], .b = rest});
  }
  return rest;
}

std::vector<TermId> Terms::items(TermId list) const {
  std::vector<TermId> found;
  for (; list && (*this)[list].is(K::List); list = (*this)[list].b)
    found.push_back((*this)[list].a);
  if (list) found.push_back(list);
  return found;
}

TermId Terms::choice(TermId a, TermId b) {
  if (!a || a == b) return b;
  const Term& first = (*this)[a];
  if (first.is(K::Choice) && (first.a == b || first.b == b)) return a;
  return make(
      {.kind = K::Choice, .type = first.type ? first.type : (*this)[b].type, .a = a, .b = b});
}

bool Terms::in_storage(TermId place) const {
  const Term& base = (*this)[root(place)];
  return base.is(K::State) || base.is(K::Slot) || program_.types()[base.type].in_storage();
}

TermId Terms::truth(TermId id) {
  if (const Number* value = number(id)) return value->sign() == 0 ? kFalse : kTrue;
  const Term& term = (*this)[id];
  if (is_condition(id)) return id;
  // Assembly joins conditions with `or`, and compares with `xor` or `sub`.
  if (term.is(K::Binary) && term.token == T::Pipe &&
      (is_condition(term.a) || is_condition(term.b))) {
    return either(truth(term.a), truth(term.b));
  }
  if (term.is(K::Binary) && (term.token == T::Caret || term.token == T::Minus))
    return compare(T::BangEqual, term.a, term.b);
  return make(
      {.kind = K::Binary, .token = T::BangEqual, .type = Types::kBool, .a = id, .b = kFalse});
}

TermId Terms::negate(TermId condition) {
  if (const TermId known = facts_[condition.index].negation) return known;
  Term term = (*this)[condition];
  TermId result;
  if (term.is(K::And) || term.is(K::Or)) {
    const TermId a = negate(term.a);
    const TermId b = negate(term.b);
    result = term.is(K::And) ? either(a, b) : both(a, b);
  } else if (term.is(K::Binary) && sema::is_comparison(term.token)) {
    const bool is_order = term.token == T::Less || term.token == T::LessEqual;
    if (is_order) std::swap(term.a, term.b);
    term.token = is_order ? (term.token == T::Less ? T::LessEqual : T::Less)
                          : (term.token == T::EqualEqual ? T::BangEqual : T::EqualEqual);
    result = make(term);
  } else {
    result = make({.kind = K::Not, .type = Types::kBool, .a = condition});
  }
  facts_[result.index].negation = condition;
  return facts_[condition.index].negation = result;
}

TermId Terms::both(TermId a, TermId b) {
  if (a == kFalse || b == kFalse || facts_[a.index].negation == b) return kFalse;
  if (a == kTrue || a == b) return b;
  return b == kTrue ? a : make({.kind = K::And, .type = Types::kBool, .a = a, .b = b});
}

TermId Terms::either(TermId a, TermId b) {
  if (a == kTrue || b == kTrue || facts_[a.index].negation == b) return kTrue;
  if (a == kFalse || a == b) return b;
  if (b == kFalse) return a;
  // What `a || b` leaves once it has become branches: `a`, or not `a` and `b`.
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    const Term& term = (*this)[other];
    if (term.is(K::And) && negate(one) == term.a) return either(one, term.b);
  }
  return make({.kind = K::Or, .type = Types::kBool, .a = a, .b = b});
}

TermId Terms::compare(TokenKind op, TermId a, TermId b) {
  if (op == T::Greater || op == T::GreaterEqual)
    return compare(op == T::Greater ? T::Less : T::LessEqual, b, a);
  if (a == b) return op == T::EqualEqual || op == T::LessEqual ? kTrue : kFalse;
  if (op == T::EqualEqual || op == T::BangEqual) {
    // A constant stands on the right, and otherwise the older term on the left.
    if (number(a) != nullptr || (number(b) == nullptr && b < a)) std::swap(a, b);
    if (b == kFalse || (b == kTrue && is_condition(a))) {
      return (op == T::EqualEqual) == (b == kTrue) ? truth(a) : negate(truth(a));
    }
  }
  return make({.kind = K::Binary, .token = op, .type = Types::kBool, .a = a, .b = b});
}

// Assembly clears the upper bits of an address by `shr(96, shl(96, x))` or a mask. None otherwise.
TermId Terms::without_cleaning(TokenKind op, TermId a, TermId b) const {
  const auto is_narrow = [&](TermId id, const Number& spare) {
    const sema::Type& type = program_.types()[(*this)[id].type];
    return type.bits == 160 && !type.is(sema::TypeKind::FixedBytes) && spare <= Number(96);
  };
  const Term& left = (*this)[a];
  const Number* right = number(b);
  if (right == nullptr) return {};
  if (op == T::GreaterGreater && left.is(K::Binary) && left.token == T::LessLess && left.b == b &&
      is_narrow(left.a, *right)) {
    return left.a;
  }
  return op == T::Amp && is_narrow(a, Number()) && *right == Number::power_of_two(160) - Number(1)
             ? a
             : TermId{};
}

TermId Terms::binary(TokenKind op, TermId a, TermId b, TypeId type, bool is_checked) {
  const sema::Type& of = program_.types()[type];
  if (number(a) != nullptr && number(b) != nullptr) {
    const auto exact = sema::evaluate(op, *number(a), *number(b));
    if (exact && sema::is_comparison(op)) return constant(*exact);
    if (exact && of.bits > 0 && (!is_checked || exact->truncated().fits(of.bits, of.is_signed))) {
      return constant(exact->truncated().wrapped(of.bits, of.is_signed));
    }
  }
  if (sema::is_comparison(op)) return compare(op, a, b);
  if ((op == T::Amp || op == T::Pipe) && is_condition(a) && is_condition(b))
    return op == T::Amp ? both(a, b) : either(a, b);
  if (const TermId plain = without_cleaning(op, a, b)) return plain;
  const bool commutes =
      op == T::Plus || op == T::Star || op == T::Amp || op == T::Pipe || op == T::Caret;
  if (commutes && (number(a) != nullptr || (number(b) == nullptr && b < a))) std::swap(a, b);
  return make(
      {.kind = K::Binary, .token = op, .is_checked = is_checked, .type = type, .a = a, .b = b});
}

// A conversion that keeps every value gives the same term.
TermId Terms::convert(TermId value, TypeId from, TypeId to) {
  using enum sema::TypeKind;
  const auto underlying = [&](TypeId id) -> const sema::Type& {
    return program_.types()[program_.types()[id].is(ValueType) ? program_.types()[id].inner : id];
  };
  const sema::Type& target = underlying(to);
  if (target.is(Bool)) return truth(value);
  if (target.bits == 0 || is_condition(value)) return value;
  const bool realigns = underlying(from).is(FixedBytes) && target.is(FixedBytes) &&
                        underlying(from).bits != target.bits;
  // A narrow `bytesN` stands at the top of an assembly word.
  const bool crosses = underlying(from).is(FixedBytes) != target.is(FixedBytes) &&
                       underlying(from).bits != target.bits &&
                       (from == Types::kWord || to == Types::kWord);
  if (!realigns && (!crosses || value == kFalse)) {
    if (const Number* known = number(value))
      return constant(known->truncated().wrapped(target.bits, target.is_signed));
    const sema::Type& source = underlying((*this)[value].type ? (*this)[value].type : from);
    const bool widens = source.is_signed == target.is_signed
                            ? source.bits <= target.bits
                            : target.is_signed && source.bits < target.bits;
    if (widens) return value;
  }
  return make({.kind = K::Convert, .type = to, .a = value});
}

}  // namespace solassay::analysis
