#include "analysis/symbolic/term.h"

#include <algorithm>
#include <utility>

#include "solidity/sema/arithmetic.h"

namespace solassay::analysis {
namespace {

// Every walk over a term may recurse.
constexpr int kMostDepth = 96;
// A long formula is cut first, so that a call, a place or a check that holds it keeps its form.
constexpr int kMostFormulaDepth = 44;

constexpr int kMostCases = 16;

// Most contracts have more.
constexpr std::size_t kFirstTerms = 256;

// A constant so long is a role or a slot, which people know by its name.
constexpr int kBitsOfHash = 200;

std::uint32_t hash_of(const Term& term) {
  constexpr std::size_t kOdd = 0x9E3779B97F4A7C15U;
  const std::size_t kinds = (static_cast<std::size_t>(term.kind) << 16U) |
                            (static_cast<std::size_t>(term.token) << 8U) |
                            static_cast<std::size_t>(term.builtin);
  std::size_t hash = 0;
  for (const std::size_t part :
       {pair_key(term.a.index, term.b.index), pair_key(term.declaration.index, term.tag),
        kinds + pair_key(term.type.index, 0)}) {
    hash = (hash ^ (hash >> 32U) ^ part) * kOdd;
  }
  return static_cast<std::uint32_t>(hash >> 32U);
}

}  // namespace

Terms::Terms(const Program& program)
    : program_(program), terms_(kFirstTerms), facts_(1), table_(kFirstTerms), numbers_(16) {
  terms_.push_back({});
  facts_.reserve(kFirstTerms);
  constant(Number(0));
  constant(Number(1));
  facts(kFalse).negation = kTrue;
  facts(kTrue).negation = kFalse;
}

TermId Terms::add(const Term& term, std::uint8_t depth) {
  const TermId id = TermId::at(size());
  terms_.push_back(term);
  Facts& own = facts_.emplace_back();
  const Facts& first = facts(term.a);
  own.root = term.is_step() ? first.root : id;
  own.shape = id;
  own.depth = depth;
  own.names_sender = term.is(Builtin::Sender) || first.names_sender || names_sender(term.b);
  own.in_storage = term.is_step() ? first.in_storage
                                  : term.is(TermKind::State) || term.is(TermKind::Slot) ||
                                        program_.types()[term.type].in_storage();
  own.is_stored = term.is(TermKind::Load) && first.in_storage;
  own.wants_label = term.is(TermKind::Choice) || term.is(TermKind::Slot) ||
                    (term.is(TermKind::Opaque) && !term.declaration) ||
                    (*this)[term.place()].is(TermKind::Slot);
  return id;
}

TermId Terms::make(const Term& term) {
  const std::uint32_t hash = hash_of(term);
  std::size_t at = hash;
  for (; table_[at &= table_.size() - 1].id; ++at) {
    if (table_[at].hash == hash && (*this)[table_[at].id] == term) return table_[at].id;
  }
  return make_new(term, at, hash);
}

void Terms::grow_table() {
  for (const Bucket old : std::exchange(table_, std::vector<Bucket>(4 * table_.size()))) {
    if (!old.id) continue;
    std::size_t at = old.hash;
    while (table_[at &= table_.size() - 1].id) ++at;
    table_[at] = old;
  }
}

TermId Terms::make_new(const Term& term, std::size_t bucket, std::uint32_t hash) {
  const int depth = 1 + std::max(facts(term.a).depth, facts(term.b).depth);
  if (depth > kMostFormulaDepth) {
    const bool is_formula = term.type != Types::kBool &&
                            (term.is(TermKind::Choice) ||
                             (term.kind >= TermKind::Unary && term.kind <= TermKind::Convert));
    if (is_formula || depth > kMostDepth) return opaque({}, term.type, term.a, term.b);
  }
  const TermId id = add(term, static_cast<std::uint8_t>(depth));
  table_[bucket] = {id, hash};
  if (2 * ++in_table_ > table_.size()) grow_table();
  if (!term.is_step() && !term.slot_number()) return id;
  Term erased = term;
  if (term.is_step()) {
    erased.a = shape(term.a);
    erased.b = {};
    erased.type = {};
  } else {
    erased = {.kind = TermKind::Slot, .tag = term.tag, .a = slot_family(term.a)};
  }
  const TermId made = erased == term ? id : make(erased);
  facts(id).shape = made;
  return id;
}

// Slots that are worked out at run time are told apart only by a constant that their hash takes in.
TermId Terms::slot_family(TermId number) const {
  const Term& term = (*this)[number];
  if (term.is(TermKind::Constant) || term.is(TermKind::Named) || term.is(TermKind::SlotOf))
    return number;
  if (!term.is(Builtin::Keccak256)) return {};
  const Term& first = (*this)[(*this)[term.a].head()];
  const bool is_encoded = first.is(Builtin::Encode) || first.is(Builtin::EncodePacked);
  for (TermId word : items(is_encoded ? first.a : term.a)) {
    if ((*this)[word].is(Builtin::Keccak256)) return slot_family(word);
    if ((*this)[word].token == TokenKind::Pipe) word = (*this)[word].b;
    if (((*this)[word].is(TermKind::Constant) && word != kFalse) ||
        (*this)[word].is(TermKind::SlotOf) || (*this)[word].is(TermKind::Named))
      return word;
  }
  return {};
}

TermId Terms::constant(const Number& value) {
  const auto [entry, is_new] = constants_.try_emplace(value);
  if (is_new) {
    entry->second =
        add({.kind = TermKind::Constant, .tag = static_cast<std::uint32_t>(numbers_.size())}, 1);
    numbers_.push_back(value);
    facts_.back().cases = 1;
    facts_.back().wants_label = value.bits() > kBitsOfHash;
  }
  return entry->second;
}

TermId Terms::opaque(NodeId node, TypeId type, TermId a, TermId b) {
  return add({.type = type, .declaration = node, .a = a, .b = b}, 1);
}

TermId Terms::carried(NodeId variable, TypeId type, TermId first) {
  return add({.type = type, .declaration = variable, .tag = Term::kCarried, .a = first}, 1);
}

TermId Terms::list(std::span<const TermId> items) {
  TermId rest;
  for (std::size_t i = items.size(); i-- > 0;) {
    if (items[i]) rest = make({.kind = TermKind::List, .a = items[i], .b = rest});
  }
  return rest;
}

TermList Terms::items(TermId list) const {
  TermList found;
  for (; list && (*this)[list].is(TermKind::List); list = (*this)[list].b)
    found.push_back((*this)[list].a);
  if (list) found.push_back(list);
  return found;
}

TermId Terms::choice(TermId a, TermId b, TermId condition) {
  if (!a || a == b) return b;
  if (!b) return a;
  const Term& second = (*this)[b];
  if (condition == kFalse && second.is(TermKind::Choice) && second.tag == 0 &&
      (second.a == a || second.b == a))
    return b;
  const TermId id = make({.kind = TermKind::Choice,
                          .type = second.type ? second.type : (*this)[a].type,
                          .tag = condition.index,
                          .a = a,
                          .b = b});
  const auto [fewer, more] = std::minmax({facts(a).cases, facts(b).cases});
  if (condition != kFalse && fewer > 0 && fewer + more <= kMostCases &&
      (*this)[id].is(TermKind::Choice))
    facts(id).cases = static_cast<std::uint8_t>(fewer + more);
  return id;
}

// So a test of a state or an error code that a helper returns becomes a test of what it tested.
template <class Apply>
TermId Terms::by_cases(TermId id, TypeId result, Apply apply) {
  if (facts(id).cases < 2) return {};
  const Term& term = (*this)[id];
  const TermId a = apply(term.a);
  const TermId b = apply(term.b);
  const TermId condition{term.tag};
  if (result == Types::kBool) {
    const TermId first = both(condition, a);
    return either(first, both(negate(condition), b));
  }
  return choice(a, b, condition);
}

void Terms::label(TermId id, NodeId source) {
  if (!wants_label(id)) return;
  const Term& term = (*this)[id];
  // A load of a slot is written as the slot.
  if (term.is(TermKind::Load)) {
    label(term.a, source);
    return;
  }
  const NodeId named = term.is(TermKind::Constant) ? program_.target(source) : NodeId{};
  if (term.is(TermKind::Constant) &&
      (!named || program_.ast()[named].mutability != Mutability::Constant))
    return;
  const NodeKind kind = program_.ast().kind(source);
  const bool has_words = kind == NodeKind::Variable
                             ? !!program_.ast().symbol(source)
                             : (kind >= NodeKind::Identifier && kind < NodeKind::YulBlock) ||
                                   kind >= NodeKind::YulVariable;
  // `sstore(slot, value)` is no name for the slot.
  if (!has_words || (kind == NodeKind::YulCall && term.is(TermKind::Slot))) return;
  facts(id).label = source;
  facts(id).wants_label = false;
}

TermId Terms::truth(TermId id) {
  if (const Number* value = number(id)) return value->sign() == 0 ? kFalse : kTrue;
  const Term& term = (*this)[id];
  if (is_condition(id)) return id;
  if (term.is(Builtin::Sender) || term.is(Builtin::This)) return kTrue;
  if (const TermId split = by_cases(id, Types::kBool, [&](TermId one) { return truth(one); }))
    return split;
  // Assembly joins conditions with `or`, and compares with `xor` or `sub`.
  if (term.is(TermKind::Binary) && term.token == TokenKind::Pipe &&
      (is_condition(term.a) || is_condition(term.b))) {
    return either(truth(term.a), truth(term.b));
  }
  if (term.is(TermKind::Binary) && term.token == TokenKind::Amp &&
      (is_condition(term.a) || is_condition(term.b))) {
    const TermId first = truth(term.a);
    return both(first, truth(term.b));
  }
  if (term.is(TermKind::Binary) &&
      (term.token == TokenKind::Caret || term.token == TokenKind::Minus))
    return compare(TokenKind::BangEqual, term.a, term.b);
  return make({.kind = TermKind::Binary,
               .token = TokenKind::BangEqual,
               .type = Types::kBool,
               .a = id,
               .b = kFalse});
}

TermId Terms::negate(TermId condition) {
  if (const TermId known = facts(condition).negation) return known;
  Term term = (*this)[condition];
  TermId result;
  if (term.is(TermKind::And) || term.is(TermKind::Or)) {
    const TermId a = negate(term.a);
    const TermId b = negate(term.b);
    result = term.is(TermKind::And) ? either(a, b) : both(a, b);
  } else if (term.is(TermKind::Binary) && sema::is_comparison(term.token)) {
    const bool is_order = term.token == TokenKind::Less || term.token == TokenKind::LessEqual;
    if (is_order) std::swap(term.a, term.b);
    term.token = is_order ? (term.token == TokenKind::Less ? TokenKind::LessEqual : TokenKind::Less)
                          : (term.token == TokenKind::EqualEqual ? TokenKind::BangEqual
                                                                 : TokenKind::EqualEqual);
    result = make(term);
  } else {
    result = make({.kind = TermKind::Not, .type = Types::kBool, .a = condition});
  }
  // It may have become a simpler term, which keeps its own negation.
  if (!facts(result).negation) facts(result).negation = condition;
  return facts(condition).negation = result;
}

TermId Terms::both(TermId a, TermId b) {
  if (a == kFalse || b == kFalse || facts(a).negation == b) return kFalse;
  if (a == kTrue || a == b) return b;
  return b == kTrue ? a : make({.kind = TermKind::And, .type = Types::kBool, .a = a, .b = b});
}

TermId Terms::either(TermId a, TermId b) {
  if (a == kTrue || b == kTrue || facts(a).negation == b) return kTrue;
  if (a == kFalse || a == b) return b;
  if (b == kFalse) return a;
  // What `a || b` leaves once it has become branches: `a`, or not `a` and `b`.
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    const Term& term = (*this)[other];
    if (term.is(TermKind::And) && negate(one) == term.a) return either(one, term.b);
  }
  return make({.kind = TermKind::Or, .type = Types::kBool, .a = a, .b = b});
}

TermId Terms::compare(TokenKind op, TermId a, TermId b) {
  if (op == TokenKind::Greater || op == TokenKind::GreaterEqual)
    return compare(op == TokenKind::Greater ? TokenKind::Less : TokenKind::LessEqual, b, a);
  if (a == b) return op == TokenKind::EqualEqual || op == TokenKind::LessEqual ? kTrue : kFalse;
  // Assembly writes `!x && c` as `lt(x, c)`.
  if (op == TokenKind::Less && is_condition(b)) return both(negate(truth(a)), b);
  if (op == TokenKind::EqualEqual || op == TokenKind::BangEqual) {
    // A constant stands on the right, and otherwise the older term on the left.
    if (number(a) != nullptr || (number(b) == nullptr && b < a)) std::swap(a, b);
    if (b == kFalse || (b == kTrue && is_condition(a))) {
      return (op == TokenKind::EqualEqual) == (b == kTrue) ? truth(a) : negate(truth(a));
    }
  }
  return make({.kind = TermKind::Binary, .token = op, .type = Types::kBool, .a = a, .b = b});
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
  if (op == TokenKind::GreaterGreater && left.is(TermKind::Binary) &&
      left.token == TokenKind::LessLess && left.b == b && is_narrow(left.a, *right)) {
    return left.a;
  }
  static const Number kAddressMask = Number::power_of_two(160) - Number(1);
  return op == TokenKind::Amp && is_narrow(a, Number()) && *right == kAddressMask ? a : TermId{};
}

// `y ^ ((x ^ y) * c)` is `c ? x : y` without a branch. None for any other pair.
TermId Terms::without_masking(TermId other, TermId mask) {
  const Term& product = (*this)[mask];
  if (product.token != TokenKind::Star || is_condition(product.a) == is_condition(product.b))
    return {};
  const TermId condition = is_condition(product.a) ? product.a : product.b;
  const Term& pair = (*this)[is_condition(product.a) ? product.b : product.a];
  if (pair.token != TokenKind::Caret || (pair.a != other && pair.b != other)) return {};
  return choice(pair.a == other ? pair.b : pair.a, other, condition);
}

// None unless both are constants, and the result is defined.
TermId Terms::folded(TokenKind op, TermId a, TermId b, TypeId type, bool is_checked) {
  if (number(a) == nullptr || number(b) == nullptr) return {};
  const sema::Type& of = program_.types()[type];
  const auto exact = sema::evaluate(op, *number(a), *number(b));
  if (exact && sema::is_comparison(op)) return constant(*exact);
  if (!exact || of.bits == 0 || (is_checked && !exact->truncated().fits(of.bits, of.is_signed)))
    return {};
  return constant(exact->truncated().wrapped(of.bits, of.is_signed));
}

TermId Terms::binary(TokenKind op, TermId a, TermId b, TypeId type, bool is_checked) {
  if (const TermId known = folded(op, a, b, type, is_checked)) return known;
  if (number(a) != nullptr || number(b) != nullptr) {
    const bool is_left = number(b) != nullptr;
    const auto apply = [&](TermId one) {
      return binary(op, is_left ? one : a, is_left ? b : one, type, is_checked);
    };
    if (const TermId split =
            by_cases(is_left ? a : b, sema::is_comparison(op) ? Types::kBool : type, apply))
      return split;
  }
  if (sema::is_comparison(op)) return compare(op, a, b);
  if ((op == TokenKind::Amp || op == TokenKind::Pipe) && is_condition(a) && is_condition(b))
    return op == TokenKind::Amp ? both(a, b) : either(a, b);
  if (const TermId plain = without_cleaning(op, a, b)) return plain;
  if (op == TokenKind::Caret) {
    if (const TermId chosen = without_masking(a, b)) return chosen;
    if (const TermId chosen = without_masking(b, a)) return chosen;
  }
  const bool commutes = op == TokenKind::Plus || op == TokenKind::Star || op == TokenKind::Amp ||
                        op == TokenKind::Pipe || op == TokenKind::Caret;
  if (commutes && (number(a) != nullptr || (number(b) == nullptr && b < a))) std::swap(a, b);
  return make({.kind = TermKind::Binary,
               .token = op,
               .is_checked = is_checked,
               .type = type,
               .a = a,
               .b = b});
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
  if (const TermId split = by_cases(value, to, [&](TermId one) { return convert(one, from, to); }))
    return split;
  const bool realigns = underlying(from).is(FixedBytes) && target.is(FixedBytes) &&
                        underlying(from).bits != target.bits;
  // A narrow `bytesN` stands at the top of an assembly word.
  const bool crosses = underlying(from).is(FixedBytes) != target.is(FixedBytes) &&
                       underlying(from).bits != target.bits &&
                       (from == Types::kWord || to == Types::kWord);
  if (!realigns && (!crosses || value == kFalse)) {
    if (const Number* known = number(value)) {
      return known->fits(target.bits, target.is_signed)
                 ? value
                 : constant(known->truncated().wrapped(target.bits, target.is_signed));
    }
    const sema::Type& source = underlying((*this)[value].type ? (*this)[value].type : from);
    const bool widens = source.is_signed == target.is_signed
                            ? source.bits <= target.bits
                            : target.is_signed && source.bits < target.bits;
    if (widens) return value;
  }
  return make({.kind = TermKind::Convert, .type = to, .a = value});
}

}  // namespace solassay::analysis
