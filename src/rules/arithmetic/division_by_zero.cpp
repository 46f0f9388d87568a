#include "analysis/protocol/contract.h"

#include "rules/findings.h"

namespace solassay::rules::division_by_zero {
namespace {

class Divisor {
 public:
  Divisor(Contract& contract, const Entry& entry, const Effect& division)
      : c_(contract), entry_(entry), division_(division), at_(division.guards) {}

  bool can_be_zero(TermId id, int depth = 0) {
    Ranges ranges = c_.ranges(entry_, at_);
    const Range range = ranges.of(id);
    if (range.least.sign() > 0 || range.most.sign() < 0 || is_excluded(id) || depth > 4)
      return false;
    const Term& term = c_[id];
    const auto part = [&](TermId inner) { return can_be_zero(inner, depth + 1); };
    if (term.is(TermKind::Convert)) return part(term.operand());
    if (term.is(TermKind::Choice))
      return !term.condition()
                 ? part(term.if_true()) || part(term.if_false())
                 : term.if_true() == Terms::kFalse || term.if_false() == Terms::kFalse;
    if (term.token == TokenKind::Plus) return part(term.left()) && part(term.right());
    if (term.token == TokenKind::Star) return part(term.left()) || part(term.right());
    if (term.token == TokenKind::Minus)
      return !ranges.is_below(term.right(), term.left(), true) &&
             (!is_fixed_on_creation(id) || term.left() == term.right()) &&
             !any(c_.checks(entry_, at_),
                  [&](TermId atom) { return c_.is_order(atom) && c_.mentions(atom, term.left()); });
    if (term.token == TokenKind::StarStar || term.token == TokenKind::LessLess) return false;
    return c_.is_stored(id) ? is_blank_at_times(c_[id].place())
                            : !term.is(TermKind::Unknown) &&
                                  (!term.is(TermKind::Opaque) || c_.has(id, Part::Pass));
  }

 private:
  bool is_excluded(TermId id) {
    const auto is_same = [&](TermId other) {
      return other == id ||
             (c_.is_stored(id) && c_.is_stored(other) && c_[id].place() == c_[other].place());
    };
    return any(c_.conditions_before(entry_, at_), [&](TermId test) {
      const Term& term = c_[test];
      return (term.token == TokenKind::BangEqual && term.right() == Terms::kFalse &&
              is_same(term.left())) ||
             (term.token == TokenKind::Less && is_same(term.right())) ||
             (term.token == TokenKind::LessEqual && is_same(term.right()) &&
              c_.number(term.left()) != nullptr && term.left() != Terms::kFalse);
    });
  }

  bool is_fixed_on_creation(TermId id) {
    return !c_.has(id, Part::Input | Part::Clock | Part::Result) &&
           all(c_.places_in(id), [&](TermId place) {
             return all(c_.writes_to(place),
                        [](const Use& write) { return write.entry->is_creation; });
           });
  }

  // The value that a write gives to the place, which may be an element of an array that it sets
  // whole.
  TermId value_at(const Effect& write, TermId place) {
    const Number* index = c_[place].is(TermKind::Element) && c_[place].base() == write.subject
                              ? c_.number(c_[place].key())
                              : nullptr;
    const TermList items =
        index != nullptr ? c_.terms().items(c_[write.value].source()) : TermList();
    return index != nullptr && *index < Number(std::ssize(items))
               ? items[static_cast<std::size_t>(index->small().value())]
               : write.value;
  }

  bool is_blank_at_times(TermId place) {
    bool is_set = false;
    for (const Use& write : c_.writes_to(place)) {
      if (alias(c_.terms(), write.effect->subject, place) == Alias::No) continue;
      const TermId value = value_at(*write.effect, place);
      const bool is_earlier = write.entry == &entry_ && write.effect->subject == place &&
                              write.effect < &division_ && c_.adds(*write.effect);
      if (is_earlier) return false;
      // What the deployer gives is taken to be sound.
      if (write.entry->is_creation) {
        is_set = value != Terms::kFalse;
      } else if (c_[value].is(TermKind::Parameter) &&
                 c_.ranges(*write.entry, write.entry->trace->success).of(value).least.sign() <= 0) {
        return true;
      } else if (c_.subtracts(*write.effect) || value == Terms::kFalse) {
        return !is_implied(place);
      }
    }
    return !is_set && !is_implied(place);
  }

  // A checked record that is only ever written together with the divisor shows that it was set.
  bool is_implied(TermId place) {
    const auto goes_with = [&](TermId other) {
      const auto sets_both = [&](const Use& write) {
        return write.entry->is_creation || write.effect->value == Terms::kFalse ||
               c_.subtracts(*write.effect) ||
               any(write.entry->writes,
                   [&](const Effect* one) { return c_.overlap(one->subject, place); }) ||
               any(write.entry->writes, [&](const Effect* one) {
                 return c_.subtracts(*one) && c_.overlap(one->subject, other);
               });
      };
      return other != place &&
             any(c_.writes_to(other), [](const Use& write) { return !write.entry->is_creation; }) &&
             all(c_.writes_to(other), sets_both);
    };
    return any(c_.conditions_before(entry_, at_), [&](TermId test) {
      const bool admits_zero = c_[test].token == TokenKind::LessEqual &&
                               c_.ranges(entry_, at_).of(c_[test].left()).least.sign() <= 0;
      return c_.needs_a_record(test) && !admits_zero && !c_.has(test, Part::Clock) &&
             any(c_.places_in(test), goes_with);
    });
  }

  Contract& c_;
  const Entry& entry_;
  const Effect& division_;
  GuardId at_;
};

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* sum : entry.sums) {
      const TermId divisor = sum->value;
      if ((sum->inst->token != TokenKind::Slash && sum->inst->token != TokenKind::Percent) ||
          (c.number(divisor) != nullptr && divisor != Terms::kFalse))
        continue;
      const bool is_certain = divisor == Terms::kFalse || (c[divisor].token == TokenKind::Minus &&
                                                           c[divisor].left() == c[divisor].right());
      if (!is_certain && (entry.is_creation || !Divisor(c, entry, *sum).can_be_zero(divisor)))
        continue;
      out.at(entry, *sum,
             fmt::format("the divisor {} {} zero", c.text(divisor), is_certain ? "is" : "can be"))
          .lower_to(Severity::Low, !is_certain);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "division-by-zero",
    .defect = "7B",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A divisor can be zero",
    .why =
        "The division panics, with no reason given. If the zero is in storage, the function is "
        "blocked until it changes.",
    .fix = "Check the divisor first, and say what should happen when it is zero.",
    .bad = R"sol(
function mean(uint total, uint count) external pure returns (uint) { return total / count; })sol",
    .good = R"sol(
function mean(uint total, uint count) external pure returns (uint) {
    return count == 0 ? 0 : total / count;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::division_by_zero
