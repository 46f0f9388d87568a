#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::overflow {
namespace {

class Sum {
 public:
  Sum(Contract& contract, const Entry& entry, const Effect& effect)
      : c_(contract),
        entry_(entry),
        effect_(effect),
        op_(effect.inst->token),
        bits_(c_.program.types()[effect.inst->type].bits) {}

  // Whether the operands can be made large, or for a subtraction small, at will.
  bool is_driven() {
    if (is_narrow())
      return is_picked(effect_.subject) || is_picked(effect_.value) ||
             c_.has(effect_.result, Part::Storage | Part::Pass | Part::Value);
    if (op_ == TokenKind::Minus)
      return is_picked(effect_.value) ||
             (c_.is_stored(effect_.subject) && c_.has(effect_.subject, Part::OwnRecord) &&
              !c_.has(effect_.value, Part::Storage | Part::Result));
    return is_picked(effect_.subject) || is_picked(effect_.value);
  }

  bool is_bounded() {
    if (c_.ranges(entry_, effect_.guards).is_safe(effect_) ||
        c_.ranges(entry_, entry_.trace->success).is_safe(effect_))
      return true;
    return any(c_.checks(entry_, effect_.guards),
               [&](TermId atom) { return is_test_of_it(atom); }) ||
           (op_ == TokenKind::Minus ? is_part_of_total() : is_backed());
  }

  // Whether the result is stored, paid or checked.
  bool matters() {
    const auto uses = [&](TermId whole) { return among(c_.values_in(whole), effect_.result); };
    return any(entry_.writes, [&](const Effect* write) { return uses(write->value); }) ||
           any(entry_.payments, [&](const Payment& payment) { return uses(payment.amount); }) ||
           c_.find_decision(entry_, uses);
  }

  // Whether its operands are amounts as they came. Longer formulas rest on bounds that are not
  // seen, and in `unchecked` they may wrap on purpose.
  bool is_plain() {
    const TermList parts = c_.values_in(effect_.result);
    const auto steps = std::ranges::count_if(parts, [&](TermId part) {
      return c_[part].is(TermKind::Binary) || c_[part].is(TermKind::Choice) ||
             c_[part].is(TermKind::Unary);
    });
    const bool is_on_purpose = c_.ast.version(effect_.inst->node).since(8);
    const auto is_amount = [&](TermId part) {
      return c_.is_stored(part) || c_[part].is(Builtin::Value) ||
             (op_ == TokenKind::Star && c_[part].is(TermKind::Parameter));
    };
    return steps <= (is_on_purpose ? 2 : 4) &&
           (!is_on_purpose || (any(parts, is_amount) && !any(parts, [&](TermId part) {
                                 return c_[part].is(TermKind::Opaque) &&
                                        !c_.has(part, Part::Pass) && !c_.is_argument(part);
                               })));
  }

  // Whether it is the least that a balance must be, in a type that amounts can fill.
  bool sets_price() {
    return op_ == TokenKind::Plus && bits_ < 256 &&
           any(
               c_.checks(entry_, effect_.guards),
               [&](TermId atom) {
                 return c_.is_order(atom) && c_[atom].left() == effect_.result &&
                        c_.has(c_[atom].right(), Part::Result | Part::Balance);
               });
  }

  [[nodiscard]] bool is_narrow() const {
    return bits_ <= 32 && !c_.from(effect_.result, Source::Block);
  }

 private:
  // A length or an index cannot be made large enough, and a hash is not picked.
  bool is_picked(TermId value) {
    if (!c_.from(value, Source::Input) && !c_.from(value, Source::Earlier)) return false;
    return !c_.is_made_of(value, Part::Hash) && any(c_.values_in(value), [&](TermId part) {
      if (c_.is_stored(part)) return is_stored_unchecked(c_[part].place());
      return c_.is_argument(part) && c_.type(part).is(TypeKind::Integer) &&
             c_.type(part).bits * (op_ == TokenKind::Star ? 2 : 1) >= bits_;
    });
  }

  bool is_stored_unchecked(TermId place) {
    return op_ == TokenKind::Star && any(c_.writes_to(place), [&](const Use& write) {
             const TermId given = write.effect->value;
             return c_[given].is(TermKind::Parameter) && c_.get<Authority>().opening(write) &&
                    !any(c_.checks(write), [&](TermId atom) { return c_.mentions(atom, given); });
           });
  }

  // As SafeMath does, before or after.
  bool is_test_of_it(TermId atom) {
    const Term& test = c_[atom];
    const auto is_operand = [&](TermId id) {
      return is_same(id, effect_.subject) || is_same(id, effect_.value);
    };
    if (op_ == TokenKind::Minus)
      return c_.is_order(atom) &&
             ((is_same(test.right(), effect_.subject) &&
               (test.left() == effect_.result || is_same(test.left(), effect_.value) ||
                test.left() == c_.unconverted(effect_.value) ||
                is_sum_with(test.left(), effect_.value))) ||
              (test.right() == effect_.subject && c_.number(effect_.value) != nullptr));
    const auto is_result = [&](TermId id) {
      return id == effect_.result ||
             (c_[id].token == op_ && is_operand(c_[id].left()) && is_operand(c_[id].right()));
    };
    if (op_ == TokenKind::Plus)
      return c_.is_order(atom) &&
             ((is_operand(test.left()) && is_result(test.right())) ||
              (is_operand(test.left()) && c_[test.right()].token == TokenKind::Minus &&
               is_operand(c_[test.right()].right())));
    const auto divides = [&](TermId id) {
      return id && c_[id].token == TokenKind::Slash && is_operand(c_[id].right());
    };
    return test.is(TermKind::Binary) && (divides(test.left()) || divides(test.right()));
  }

  // Two loads of one place are taken to be equal, whatever lies between.
  [[nodiscard]] bool is_same(TermId a, TermId b) const {
    return a == b || (c_.is_stored(a) && c_.is_stored(b) && c_[a].place() == c_[b].place());
  }
  [[nodiscard]] bool is_sum_with(TermId sum, TermId part) const {
    return c_[sum].token == TokenKind::Plus && c_[sum].is_checked &&
           (c_[sum].left() == part || c_[sum].right() == part);
  }

  // What exists, in a balance or in ether, is far from the top of a word.
  bool is_covered(TermId value) {
    const auto covers = [&](TermId atom) {
      const Term& test = c_[atom];
      const auto is_held = [&](TermId id) {
        return !c_.is_made_of(id, Part::Input) || c_.has(id, Part::Value);
      };
      if (test.token == TokenKind::EqualEqual)
        return (test.left() == value && is_held(test.right())) ||
               (test.right() == value && is_held(test.left()));
      return c_.is_order(atom) && (test.left() == value || is_sum_with(test.left(), value)) &&
             is_held(test.right());
    };
    const auto is_counted = [&](const Effect* other) {
      return other != &effect_ && other->inst->is_checked &&
             other->inst->token == TokenKind::Plus &&
             (other->value == value || other->subject == value);
    };
    const auto is_paid_in = [&](const Payment& payment) { return payment.amount == value; };
    const auto is_safely_added = [&](TermId atom) {
      return c_.is_order(atom) && c_[c_[atom].right()].token == TokenKind::Plus &&
             c_[atom].right() != effect_.result &&
             (c_[c_[atom].right()].left() == value || c_[c_[atom].right()].right() == value) &&
             c_.mentions(c_[atom].right(), c_[atom].left());
    };
    return any(c_.checks(entry_, effect_.guards), covers) || any(entry_.sums, is_counted) ||
           any(entry_.payments, is_paid_in) ||
           any(c_.checks(entry_, effect_.guards), is_safely_added);
  }

  bool is_backed() {
    if (is_narrow()) return false;
    const auto is_modest = [&](TermId side) {
      return !is_picked(side) ||
             (bits_ == 256 && (is_covered(side) || all(c_.inputs_in(side), [&](TermId input) {
                                 return is_covered(input);
                               })));
    };
    return is_modest(effect_.subject) && is_modest(effect_.value);
  }

  // A total holds each balance, so what one balance covers it covers too.
  bool is_part_of_total() {
    const Term& part = c_[effect_.value];
    const bool is_share =
        part.token == TokenKind::Slash && c_.mentions(part.left(), effect_.subject);
    const auto is_finer = [&](const Effect* other) {
      return other->inst->token == TokenKind::Minus && other->value == effect_.value &&
             c_.is_stored(other->subject) &&
             c_.keys(c_[other->subject].place()).size() >
                 c_.keys(c_[effect_.subject].place()).size() &&
             !c_.has(effect_.subject, Part::Caller) &&
             std::ranges::none_of(c_.keys(c_[effect_.subject].place()),
                                  [&](TermId key) { return c_.is_address(key); });
    };
    return is_share || (c_.is_stored(effect_.subject) && any(entry_.sums, is_finer));
  }

  Contract& c_;
  const Entry& entry_;
  const Effect& effect_;
  TokenKind op_;
  int bits_;
};

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (entry.is_creation) continue;
    for (const Effect* effect : entry.sums) {
      const TokenKind op = effect->inst->token;
      if (op == TokenKind::Slash || op == TokenKind::Percent ||
          c.number(effect->result) != nullptr ||
          !c.program.types()[effect->inst->type].is(TypeKind::Integer))
        continue;
      Sum sum(c, entry, *effect);
      const bool wraps = !effect->inst->is_checked;
      if ((!wraps && (!sum.is_narrow() || op == TokenKind::Minus)) || !sum.is_driven() ||
          sum.is_bounded())
        continue;
      const bool is_open =
          entry.is_transaction && !c.get<Authority>().is_administrative(entry, effect->guards);
      const bool matters = sum.matters();
      if (!matters && !sum.is_narrow() && !entry.is_transaction) continue;
      out.at(entry, *effect,
             fmt::format("{} can {}", out.code(effect->inst->node),
                         !wraps ? "pass the top of its narrow type and revert"
                                : (op == TokenKind::Minus ? "wrap below zero"
                                                          : "wrap past the top of its type")))

          .lower_to(Severity::Medium, op != TokenKind::Minus)
          .lower_to(Severity::Low, !wraps || !is_open || (!sum.is_plain() && !sum.sets_price()) ||
                                       !matters || !c.from(effect->result, Source::Input));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "overflow",
    .defect = "7A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Arithmetic can leave the range of its type",
    .why =
        "Before 0.8, and in `unchecked`, the result wraps around: a small balance less a large "
        "amount becomes huge. Checked arithmetic in a narrow type reverts where it was not meant "
        "to.",
    .fix = "Check the operands first, use checked arithmetic, or widen the type.",
    .bad = R"sol(
mapping(address => uint) credit;
function spend(uint n) external { unchecked { credit[msg.sender] -= n; } })sol",
    .good = R"sol(
mapping(address => uint) credit;
function spend(uint n) external {
    require(n <= credit[msg.sender]);
    unchecked { credit[msg.sender] -= n; }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::overflow
