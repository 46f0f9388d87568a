#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::unbounded_price {
namespace {

bool is_settable(Contract& c, TermId place) {
  return any(c.writes_to(place), [&](const Use& write) {
    const TermId value = c.unconverted(write.effect->value);
    const bool is_whole = c.terms().shape(write.effect->subject) == c.terms().shape(place);
    return write.entry->is_transaction && is_whole &&
           (c[value].is(TermKind::Parameter) || c[value].is(Builtin::Value)) &&
           !c.get<Authority>().is_fresh(write) &&
           c.facts().access().of(write.entry->index, write.effect->guards).reach != Reach::Once &&
           !c.has(write.effect->subject, Part::Sender);
  });
}

// What moves the amount: a price that can be set, or reserves that each trade shifts. Or none.
TermId mover_of(Contract& c, const Entry& entry, TermId amount) {
  if (c.is_stored(amount) && c.type(amount).is(TypeKind::Integer) &&
      is_settable(c, c[amount].place()))
    return amount;
  for (const TermId part : c.values_in(amount)) {
    const Term& term = c[part];
    if (term.token != TokenKind::Star && term.token != TokenKind::Slash) continue;
    const auto is_offer = [&](TermId side) {
      return c.is_made_of(side, Part::Input | Part::Value);
    };
    if (term.token == TokenKind::Slash && is_offer(term.right()) &&
        c.is_made_of(term.right(), Part::Storage | Part::Balance) &&
        c.is_made_of(term.left(), Part::Storage | Part::Balance))
      return part;
    for (const auto& [price, offer] :
         {std::pair(term.left(), term.right()), std::pair(term.right(), term.left())}) {
      const auto is_shifted = [&, &load = price](const Effect* write) {
        return write->subject == c[load].place() && c.is_fixed(write->subject) &&
               c.has(write->value, Part::Input | Part::Value) && term.token == TokenKind::Star &&
               part == amount;
      };
      if (c.is_stored(price) && is_offer(offer) &&
          (is_settable(c, c[price].place()) || any(entry.writes, is_shifted)))
        return price;
    }
  }
  return {};
}

bool is_bounded(Contract& c, const Entry& entry, GuardId at, TermId mover) {
  return any(c.checks(entry, at), [&](TermId atom) {
    const Term& test = c[atom];
    if (!test.is(TermKind::Binary) || !c.mentions(atom, mover)) return false;
    const TermId other = c.mentions(test.left(), mover) ? test.right() : test.left();
    return c.is_made_of(other, Part::Input) ||
           (test.token == TokenKind::EqualEqual && c.is_made_of(other, Part::Value)) ||
           (c.has(atom, Part::Hash) && c.has(atom, Part::Input));
  });
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (!entry.is_transaction || c.get<Authority>().is_administrative(entry, {})) continue;
    std::vector<std::pair<const Effect*, TermId>> amounts;
    amounts.reserve(entry.payments.size());
    for (const Payment& payment : entry.payments)
      amounts.emplace_back(payment.call, payment.amount);
    for (const Effect* write : entry.writes) {
      if (c.has(write->subject, Part::Sender) && c.adds(*write) &&
          c.get<Authority>().is_paid(entry, write->guards))
        amounts.emplace_back(write, write->value);
    }
    for (const auto& [effect, amount] : amounts) {
      const TermId mover = mover_of(c, entry, amount);
      if (!mover || is_bounded(c, entry, effect->guards, mover)) continue;
      out.at(entry, *effect,
             fmt::format("the amount rests on {}, which can change just before the call",
                         c.text(mover)));
      break;
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unbounded-price",
    .defect = "2B",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "The caller cannot bound the price that it gets",
    .why =
        "What the caller pays or gets rests on a value that another transaction can change just "
        "before. With no limit of its own, it takes whatever results.",
    .fix = "Take the worst acceptable price or amount as an argument, and require it.",
    .bad = R"sol(
address admin = msg.sender;
uint price;
mapping(address => uint) held;
function setPrice(uint value) external { require(msg.sender == admin); price = value; }
function buy() external payable { held[msg.sender] += msg.value / price; })sol",
    .good = R"sol(
address admin = msg.sender;
uint price;
mapping(address => uint) held;
function setPrice(uint value) external { require(msg.sender == admin); price = value; }
function buy(uint most) external payable {
    require(price <= most);
    held[msg.sender] += msg.value / price;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unbounded_price
