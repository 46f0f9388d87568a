#include "analysis/symbolic/ranges.h"

#include <algorithm>

#include "solidity/sema/arithmetic.h"

namespace solassay::analysis {
namespace {

constexpr std::size_t kMostComparisons = 64;

bool holds(const Range& outer, const Range& inner) {
  return outer.least <= inner.least && inner.most <= outer.most;
}

}  // namespace

Ranges::Ranges(const Terms& terms, const Guards& guards, GuardId at) : terms_(terms) {
  for (std::size_t seen = 0; at && seen < kMostComparisons; at = guards[at].previous, ++seen)
    learn(guards[at].condition);
}

void Ranges::learn(TermId condition) {
  TermList work{condition};
  for (std::size_t seen = 0; !work.empty() && seen < kMostComparisons; ++seen) {
    const Term& term = terms_[work.back()];
    work.pop_back();
    if (term.is(TermKind::And)) {
      work.push_back(term.a);
      work.push_back(term.b);
    }
    if (term.is(TermKind::Binary) && sema::is_comparison(term.token) &&
        comparisons_.size() < kMostComparisons)
      comparisons_.push_back(&term);
  }
}

Range Ranges::of_type(TypeId type) const {
  const sema::Type& of = terms_.program().types()[type];
  if (of.is(sema::TypeKind::Bool)) return {Number(0), Number(1)};
  // By width in bytes, then sign. The first holds a value of either sign.
  // A copy of a number counts a reference, which threads would fight over.
  thread_local const auto kRanges = [] {
    std::array<std::array<Range, 2>, 33> all;
    all[0].fill({Number() - Number::power_of_two(255), Number::power_of_two(256) - Number(1)});
    for (std::size_t bytes = 1; bytes < all.size(); ++bytes) {
      const Number half = Number::power_of_two((8 * bytes) - 1);
      all.at(bytes) = {Range{{}, half + half - Number(1)},
                       Range{Number() - half, half - Number(1)}};
    }
    return all;
  }();
  return kRanges.at(of.bits <= 256 ? of.bits / 8U : 0).at(of.is_signed ? 1 : 0);
}

// The result without any wrapping, where it can be bounded.
std::optional<Range> Ranges::exact(TokenKind op, TermId a, TermId b) {
  const Range x = of(a);
  const Range y = of(b);
  const bool is_natural = x.least.sign() >= 0 && y.least.sign() >= 0;
  if (op == TokenKind::Plus) return Range{x.least + y.least, x.most + y.most};
  if (op == TokenKind::Minus) {
    const Number least = x.least - y.most;
    return Range{least.sign() < 0 && is_below(b, a, false) ? Number() : least, x.most - y.least};
  }
  if (op == TokenKind::Star) {
    const auto [least, most] =
        std::minmax({x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most});
    return Range{least, most};
  }
  if (!is_natural) return std::nullopt;
  if (op == TokenKind::Amp) return Range{{}, std::min(x.most, y.most)};
  if (op == TokenKind::Percent)
    return Range{{}, std::min(x.most, std::max(y.most - Number(1), Number()))};
  if (op == TokenKind::Slash) return Range{{}, (x.most / std::max(y.least, Number(1))).truncated()};
  if (op != TokenKind::StarStar && op != TokenKind::LessLess && op != TokenKind::GreaterGreater)
    return std::nullopt;
  const auto most = sema::evaluate(op, x.most, op == TokenKind::GreaterGreater ? y.least : y.most);
  return most ? std::optional(Range{{}, std::max(*most, Number(1))}) : std::nullopt;
}

// The lesser and the greater of what the choice's condition compares, on that side. Or none.
std::pair<TermId, TermId> Ranges::order_in(const Term& choice, bool is_first) const {
  const Term& test = terms_[TermId{choice.tag}];
  if (!test.is(TermKind::Binary) ||
      (test.token != TokenKind::Less && test.token != TokenKind::LessEqual))
    return {};
  return is_first ? std::pair(test.a, test.b) : std::pair(test.b, test.a);
}

// As in `x > most ? most : x`.
Range Ranges::of_side(const Term& choice, bool is_first) {
  const TermId side = is_first ? choice.a : choice.b;
  Range range = of(side);
  const auto [lesser, greater] = order_in(choice, is_first);
  if (side == lesser) range.most = std::min(range.most, of(greater).most);
  if (side == greater) range.least = std::max(range.least, of(lesser).least);
  const Term& test = terms_[TermId{choice.tag}];
  const bool is_not_zero = test.a == side && test.b == Terms::kFalse &&
                           test.token == (is_first ? TokenKind::BangEqual : TokenKind::EqualEqual);
  if (is_not_zero && range.least.sign() == 0) range.least = Number(1);
  return range;
}

Range Ranges::by_shape(const Term& term) {
  Range whole = of_type(term.type);
  // No amount of ether, time or data comes near these.
  const bool is_size =
      term.is(TermKind::Load) && terms_[term.a].is(TermKind::Length) && !terms_.in_storage(term.a);
  if (is_size || term.is(Builtin::Timestamp) || term.is(Builtin::BlockNumber) ||
      term.is(Builtin::Gas))
    return of_type(Types::integer(64, false));
  if (term.is(Builtin::Value) || term.is(Builtin::Balance))
    return of_type(Types::integer(96, false));
  if (term.is(TermKind::Choice)) {
    const Range a = of_side(term, true);
    const Range b = of_side(term, false);
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
  }
  const bool keeps_number =
      term.is(TermKind::Convert) &&
      !terms_.program().types()[term.type].is(sema::TypeKind::FixedBytes) &&
      terms_.program().types()[terms_[term.a].type].is(sema::TypeKind::Integer);
  const std::optional<Range> inner =
      term.is(TermKind::Binary) ? exact(term.token, term.a, term.b)
                                : (keeps_number ? std::optional(of(term.a)) : std::nullopt);
  if (!inner || (!term.is_checked && !holds(whole, *inner))) return whole;
  return {std::max(whole.least, inner->least), std::min(whole.most, inner->most)};
}

Range Ranges::of(TermId value) {
  if (const Number* number = terms_.number(value)) return {*number, *number};
  const Term& term = terms_[value];
  // The entry also ends a cycle of comparisons.
  const auto [entry, is_new] = known_.try_emplace(value, of_type(term.type));
  if (!is_new || known_.size() > 4 * kMostComparisons) return entry->second;
  Range range = by_shape(term);
  for (const Term* fact : comparisons_) {
    if (fact->a != value && fact->b != value) continue;
    const bool is_left = fact->a == value;
    const Range other = of(is_left ? fact->b : fact->a);
    const Number gap(fact->token == TokenKind::Less ? 1 : 0);
    if (fact->token == TokenKind::BangEqual) {
      if (other.least == other.most && other.least == range.least)
        range.least = range.least + Number(1);
      if (other.least == other.most && other.most == range.most)
        range.most = range.most - Number(1);
      continue;
    }
    if (is_left || fact->token == TokenKind::EqualEqual)
      range.most = std::min(range.most, other.most - gap);
    if (!is_left || fact->token == TokenKind::EqualEqual)
      range.least = std::max(range.least, other.least + gap);
  }
  return known_[value] = range;
}

bool Ranges::is_below(TermId a, TermId b, bool is_strict) {
  if (a == b) return !is_strict;
  const auto says_so = [&](const Term* fact) {
    if (fact->token == TokenKind::EqualEqual)
      return !is_strict && std::minmax(a, b) == std::minmax(fact->a, fact->b);
    return fact->a == a && fact->b == b &&
           (fact->token == TokenKind::Less || (fact->token == TokenKind::LessEqual && !is_strict));
  };
  if (std::ranges::any_of(comparisons_, says_so)) return true;
  const Term& term = terms_[a];
  const auto side_is_below = [&](TermId side, bool is_first) {
    return side == b || order_in(term, is_first) == std::pair(side, b);
  };
  if (!is_strict && term.is(TermKind::Choice) && side_is_below(term.a, true) &&
      side_is_below(term.b, false))
    return true;
  // A part of `b`: `b / n`, `b % n`, or `b * 3 / 100`.
  if (!is_strict && term.is(TermKind::Binary) &&
      (term.token == TokenKind::Slash || term.token == TokenKind::Percent) &&
      of(b).least.sign() >= 0) {
    const Term& whole = terms_[term.a];
    const bool is_share = term.token == TokenKind::Slash && whole.token == TokenKind::Star &&
                          (whole.a == b || whole.b == b) &&
                          of(whole.a == b ? whole.b : whole.a).most <= of(term.b).least;
    if (term.a == b || is_share) return true;
  }
  return is_strict ? of(a).most < of(b).least : of(a).most <= of(b).least;
}

bool Ranges::is_safe(const Effect& arithmetic) {
  const TokenKind op = arithmetic.inst->token;
  const Range divisor = of(arithmetic.value);
  if (op == TokenKind::Slash || op == TokenKind::Percent)
    return divisor.least.sign() > 0 || divisor.most < Number(-1);
  const std::optional<Range> result = exact(op, arithmetic.subject, arithmetic.value);
  return result && holds(of_type(arithmetic.inst->type), *result);
}

}  // namespace solassay::analysis
