#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::unsafe_cast {
namespace {

bool fits(Contract& c, const Entry& entry, const Site& site, const Range& room) {
  const TermId value = site.operands[0];
  const auto holds = [&](GuardId at) {
    const Range range = c.ranges(entry, at).of(value);
    return room.least <= range.least && range.most <= room.most;
  };
  // As in `require(uint64(x) == x)`, or a test of the sign afterwards.
  const auto is_retested = [&](TermId atom) {
    return (c[atom].token == TokenKind::EqualEqual &&
            (c[atom].left() == value || c[atom].right() == value) &&
            c.mentions(atom, site.value)) ||
           (c.is_order(atom) && c[atom].left() == Terms::kFalse && c[atom].right() == site.value &&
            room.least.sign() < 0);
  };
  // What a stored value of the narrow type bounds fits, though other checks lie between.
  const auto is_bounded = [&](TermId atom) {
    return c.is_order(atom) && c[atom].left() == value &&
           c.ranges(entry, site.guards).of(c[atom].right()).most <= room.most + Number(1) &&
           !c.type(value).is_signed;
  };
  return holds(site.guards) || holds(entry.trace->success) ||
         any(c.checks(entry, site.guards), is_retested) ||
         any(c.checks(entry, site.guards), is_bounded);
}

// Code that takes bits apart, or counts time or items, means to be narrow.
bool is_deliberate(Contract& c, TermId value) {
  const Term& term = c[value];
  if (term.token == TokenKind::GreaterGreater || term.token == TokenKind::Amp ||
      term.token == TokenKind::Percent || (term.is(TermKind::Opaque) && !c.is_argument(value)) ||
      c.is_made_of(value, Part::Hash))
    return true;
  const auto is_amount = [&](TermId part) {
    if (c.is_stored(part))
      return !c[c[part].place()].is(TermKind::Length) && !c.from(part, Source::Block);
    const bool is_element = c[part].is(TermKind::Load) && !c[c[part].place()].is(TermKind::Length);
    return ((c.is_argument(part) || c[part].is(TermKind::Result) || is_element) &&
            c.type(part).is(TypeKind::Integer)) ||
           c[part].is(Builtin::Value) || c[part].is(Builtin::Balance);
  };
  return !any(c.values_in(value), is_amount);
}

void check_site(Contract& c, const Entry& entry, const Site& site, Findings& out) {
  const TermId value = site.operands[0];
  const NodeId node = site.inst->node;
  const sema::Type& to = c.program.types()[site.inst->type];
  if (site.value == value && !to.is(TypeKind::Enum)) return;
  if (c.ast.kind(node) != NodeKind::Call ||
      !c.program.type(c.ast.child(node)).is(TypeKind::TypeName) ||
      !c.program.type(c.ast.child(node, 1)).is(TypeKind::Integer))
    return;
  if (c.number(value) != nullptr || (!to.is(TypeKind::Integer) && !to.is(TypeKind::Enum)) ||
      is_deliberate(c, value))
    return;
  const Range room = to.is(TypeKind::Enum)
                         ? Range{{}, Number(std::ssize(c.ast.children(to.declaration)) - 1)}
                         : c.ranges(entry, {}).of_type(site.inst->type);
  // No stored amount comes near the sign bit of a whole word.
  if ((to.bits == 256 && to.is_signed && !c.is_made_of(value, Part::Input)) ||
      fits(c, entry, site, room))
    return;
  const auto is_paid_whole = [&](const Payment& payment) { return payment.amount == value; };
  const auto keeps = [&](const Effect* write) {
    return among(c.values_in(write->value), site.value);
  };
  const bool loses_funds = (c.has(value, Part::Value) || any(entry.payments, is_paid_whole)) &&
                           to.bits < 96 + (c.has(value, Part::Value) ? 0 : 160) &&
                           any(entry.writes, keeps);
  // An amount that turns negative makes a debit a credit.
  const bool turns_debit =
      to.is_signed && c.is_argument(value) && any(entry.writes, [&](const Effect* write) {
        return c.subtracts(*write) && c.has(write->subject, Part::Sender) &&
               c[write->value].right() == site.value;
      });
  // What the caller must have sent is cut, while something else is booked whole.
  const auto wants_payment = [&](TermId atom) {
    return c.is_order(atom) && c.has(c[atom].right(), Part::Result | Part::Balance | Part::Value) &&
           c.mentions(c[atom].left(), site.value);
  };
  const auto is_pulled = [&](const Payment& payment) {
    return c.is_caller(payment.from) && c.mentions(payment.amount, site.value);
  };
  const bool cuts_price =
      !to.is_signed && to.bits < 256 && c.is_made_of(value, Part::Input) &&
      c.is_made_of(value, Part::Storage) && !c.is_made_of(value, Part::Clock) &&
      (any(entry.payments, is_pulled) || any(c.checks(entry, site.guards), wants_payment));
  out.at(entry, site.frame, node,
         fmt::format("{} may not fit in {}", out.code(c.ast.child(node, 1)),
                     out.code(c.ast.child(node))))
      .caused_by(cuts_price ? c.node : NodeId{})
      .lower_to(Severity::Low, (!loses_funds && !turns_debit && !cuts_price) ||
                                   !c.get<Authority>().opening(entry, site.guards));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Site& site : entry.sites(Op::Convert)) check_site(c, entry, site, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "unsafe-cast",
    .defect = "8A",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A conversion can change the value",
    .why =
        "An explicit conversion cuts off high bits or flips the sign without reverting, even in "
        "0.8.",
    .fix = "Require that the value fits first.",
    .bad = R"sol(
mapping(address => uint64) credit;
function deposit() external payable { credit[msg.sender] += uint64(msg.value); })sol",
    .good = R"sol(
mapping(address => uint64) credit;
function deposit() external payable {
    require(msg.value <= type(uint64).max);
    credit[msg.sender] += uint64(msg.value);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::unsafe_cast
