#include "analysis/protocol/authority.h"

#include "rules/findings.h"

namespace solassay::rules::zero_address {
namespace {

bool is_tested(Contract& c, const Entry& entry, GuardId at, TermId address) {
  const auto tests = [&](TermId atom) {
    const Term& test = c[atom];
    if (test.is(TermKind::Binary) && !c.is_order(atom) &&
        (c.unconverted(test.left()) == address || test.right() == address))
      return test.token == TokenKind::EqualEqual || test.right() == Terms::kFalse;
    return c.mentions(atom, address) &&
           (c.has(atom, Part::Signer) ||
            (c.needs_a_record(atom) && !c.is_made_of(atom, Part::Result) &&
             (!c.is_order(atom) || c.number(test.left()) != nullptr)) ||
            any(c.all_in(atom), [&](TermId part) {
              return c[part].is(Builtin::Code) && !c.is_made_of(atom, Part::Result) &&
                     c.is_order(atom) && any(entry.checks, [&](const Guard* check) {
                       return check->condition == atom;
                     });
            }));
  };
  // A call of a function reverts where there is no code.
  const auto is_called = [&](const Effect* call) {
    return call->subject == address && call->inst->external == ExternalKind::Function;
  };
  return entry.has_unknown || any(c.checks(entry, at), tests) || any(entry.calls, is_called);
}

bool is_given_address(Contract& c, TermId id) {
  return id && c.type(id).is(TypeKind::Address) &&
         (c[id].is(TermKind::Parameter) ||
          (c[id].is(TermKind::Load) && c[c.terms().root(c[id].place())].is(TermKind::Parameter)));
}

// A holder in waiting must still accept, so zero only cancels.
bool is_nominee(Contract& c, TermId place) {
  return any(c.writes_to(place),
             [](const Use& write) { return write.effect->value == Terms::kFalse; }) &&
         c.is_fixed(place);
}

void check_entry(Contract& c, const Entry& entry, Findings& out) {
  TermList reported;
  const auto consider = [&](const Effect& effect, TermId address, std::string_view fate) {
    if (!is_given_address(c, address) || among(reported, address) ||
        is_tested(c, entry, effect.guards, address))
      return;
    reported.push_back(address);
    out.at(entry, effect, fmt::format("{} {}, and may be zero", c.text(address), fate));
  };
  for (const Effect* write : entry.writes) {
    if (is_given_address(c, write->value) && !is_nominee(c, write->subject))
      consider(*write, write->value, "is stored");
    const TermList keys = c.keys(write->subject);
    if (keys.size() == 1 && c.adds(*write) && c.is_made_of(write->value, Part::Input | Part::Value))
      consider(*write, keys.front(), "is credited");
  }
  for (const Payment& payment : entry.payments) {
    if (!payment.token && message_of(c.terms(), *payment.call).kind == Message::Kind::Empty)
      consider(*payment.call, payment.to, "is paid");
  }
}

void check_length(Contract& c, const Entry& entry, Findings& out) {
  const auto parameters = c.ast.callable(entry.function).parameters;
  if (c.ast.version(entry.function).since(5) || parameters.size() < 2 ||
      !c.program.type(parameters.back()).is(TypeKind::Integer) ||
      !c.program.type(parameters[parameters.size() - 2]).is(TypeKind::Address))
    return;
  const auto tests_length = [&](TermId atom) {
    return any(c.all_in(atom), [&](TermId part) { return c[part].is(Builtin::Data); });
  };
  const auto credit = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    return c.adds(*write) && c.has(write->subject, Part::Input);
  });
  if (credit != entry.writes.end() && !any(c.checks(entry, (*credit)->guards), tests_length))
    out.at_header(
        entry, **credit,
        fmt::format("{} does not check the length of its calldata", out.code(entry.function)));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    if (entry.is_transaction || entry.is_creation) check_entry(c, entry, out);
    if (entry.is_transaction) check_length(c, entry, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "zero-address",
    .defect = "9A",
    .severity = Severity::Low,
    .confidence = Confidence::Medium,
    .title = "An address is taken without a check for zero",
    .why =
        "A slip then gives a role, tokens or ether to the zero address for good. Before 0.5, an "
        "address that is cut short also shifts the amount that follows it.",
    .fix = "Require that it is not zero and, before 0.5, that the calldata has its full length.",
    .bad = R"sol(
address admin = msg.sender;
function setAdmin(address next) external { require(msg.sender == admin); admin = next; })sol",
    .good = R"sol(
address admin = msg.sender;
function setAdmin(address next) external {
    require(msg.sender == admin && next != address(0));
    admin = next;
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::zero_address
