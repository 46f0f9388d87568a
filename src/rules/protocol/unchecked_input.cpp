#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::unchecked_input {
namespace {

bool is_checked(Contract& c, const Entry& entry, GuardId at, TermId input) {
  const auto tests = [&](TermId atom) { return c.mentions(atom, input); };
  const auto takes = [&](const Payment& payment) {
    return payment.from && c.mentions(payment.amount, input);
  };
  return entry.has_unknown || any(c.checks(entry, at), tests) || any(entry.payments, takes) ||
         any(entry.sites(Op::Branch),
             [&](const Site& branch) { return tests(branch.operands[0]); });
}

// The places that serve as a divisor, or as a factor of something that is then divided by a
// constant.
class Rates {
 public:
  explicit Rates(Contract& contract) : c_(contract) {
    for (const Entry& entry : c_.entries()) {
      for (const Effect* sum : entry.sums) {
        if (sum->inst->token != TokenKind::Slash && sum->inst->token != TokenKind::Percent)
          continue;
        add(sum->value);
        const Term& dividend = c_[sum->subject];
        const Number* scale = c_.number(sum->value);
        if (dividend.token != TokenKind::Star || scale == nullptr || scale->bits() >= 24) continue;
        add(dividend.left());
        add(dividend.right());
      }
    }
  }

  [[nodiscard]] bool has(TermId place) const {
    return any(shapes_, [&](TermId shape) { return c_.overlap(shape, place); });
  }

 private:
  void add(TermId side) {
    const TermId loaded = c_.unconverted(side);
    if (c_.is_stored(loaded) && c_.type(side).is(TypeKind::Integer) &&
        !c_.is_immutable(c_[loaded].place()))
      shapes_.insert(c_.terms().shape(c_[loaded].place()));
  }

  Contract& c_;
  FlatSet<TermId> shapes_;
};

bool holds_role(Contract& c, TermId place) {
  return c.is_fixed(place) && any(c.reads_of(place), [&](const Use& read) {
           return !!c.find_decision(*read.entry, [&](TermId atom) {
             return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Caller) &&
                    c.mentions(atom, read.effect->result);
           });
         });
}

void check_writes(Contract& c, const Entry& entry, Findings& out) {
  for (const Effect* write : entry.writes) {
    for (const TermId input : c.inputs_in(write->value)) {
      if (c.is_address(input) ? write->value != input || !holds_role(c, write->subject)
                              : !c.type(input).is(TypeKind::Integer))
        continue;
      const bool is_free = c.get<Authority>().opening({&entry, write}).has_value();
      const bool is_summed = is_free && (c.adds(*write) || c.is_made_of(write->value, Part::Clock));
      if (c.is_made_of(write->value, Part::Hash) ||
          (!c.is_address(input) && !is_summed && !c.get<Rates>().has(write->subject)) ||
          is_checked(c, entry, write->guards, input))
        continue;
      out.at(entry, *write,
             fmt::format("{} goes into {} unchecked", c.text(input), c.text(write->subject)));
    }
  }
}

void check_lengths(Contract& c, const Entry& entry, Findings& out) {
  for (const Site& site : entry.sites(Op::Element)) {
    const auto [array, index] = site.operands;
    if (!c[array].is(TermKind::Parameter) || !c.type(array).is(TypeKind::Array) ||
        c.type(array).number || !c.has(index, Part::Pass))
      continue;
    const auto is_length = [&, &of = array](TermId part) {
      return c[part].is(TermKind::Length) && c[part].base() == of;
    };
    if (any(c.checks(entry, site.guards),
            [&](TermId atom) { return any(c.all_in(atom), is_length); }))
      continue;
    out.at(entry, site.frame, site.inst->node,
           fmt::format("the length of {} is not checked against the loop's", c.text(array)));
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction) continue;
    check_writes(c, entry, out);
    check_lengths(c, entry, out);
    for (const Effect* sum : entry.sums) {
      const bool divides =
          sum->inst->token == TokenKind::Slash || sum->inst->token == TokenKind::Percent;
      if (divides && c[sum->value].is(TermKind::Parameter) &&
          !c.ranges(entry, sum->guards).is_safe(*sum))
        out.at(entry, *sum, fmt::format("{} is used as a divisor unchecked", c.text(sum->value)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unchecked-input",
    .defect = "1D",
    .severity = Severity::Low,
    .confidence = Confidence::Low,
    .title = "An argument is stored or relied on without any check",
    .why =
        "A rate with no bound, a divisor of zero, a role given to the zero address or arrays of "
        "different lengths leave the contract in a state that its other code does not expect.",
    .fix = "Require the range that makes sense, before the value is used.",
    .bad = R"sol(
address admin = msg.sender;
uint rate;
function setRate(uint value) external { require(msg.sender == admin); rate = value; }
function fee(uint amount) external view returns (uint) { return amount * rate / 100; })sol",
    .good = R"sol(
address admin = msg.sender;
uint rate;
function setRate(uint value) external {
    require(msg.sender == admin && value <= 100);
    rate = value;
}
function fee(uint amount) external view returns (uint) { return amount * rate / 100; })sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unchecked_input
