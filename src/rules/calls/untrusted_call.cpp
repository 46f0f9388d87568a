#include "analysis/protocol/authority.h"

#include "rules/openings.h"

namespace solassay::rules::untrusted_call {
namespace {

bool is_answer_of(Contract& c, const Entry& entry, const Effect& call, TermId value) {
  return any(c.values_in(value), [&](TermId part) {
    return c[part].is(TermKind::Result) && c.call_of(entry, part) == &call &&
           (c[part].component > 0 || !is_low_level(*call.inst));
  });
}

// A token must ask its receiver, and gets nothing but a fixed answer back.
bool is_acknowledged(Contract& c, const Entry& entry, const Effect& call) {
  return any(c.checks(entry, call.guards), [&](TermId atom) {
    return c[atom].token == TokenKind::EqualEqual && c.number(c[atom].right()) != nullptr &&
           c[atom].right() > Terms::kTrue && is_answer_of(c, entry, call, c[atom].left());
  });
}

// A contract with an administrator that passes an address on, and does nothing else, is there to
// use its own standing with the callee.
bool lends_authority(Contract& c, const Entry& entry, const Effect& call) {
  auto& authority = c.get<Authority>();
  const Message message = message_of(c.terms(), call);
  return message.kind == Message::Kind::Other && !message.is(Standard::Kind::Permit) &&
         !only_reads(c.ast, call) && entry.writes.empty() && entry.calls.size() == 1 &&
         authority.has_administrator() && authority.is_anonymous(entry, call.guards) &&
         any(message.arguments,
             [&](TermId given) { return c.is_address(given) && c[given].is(TermKind::Parameter); });
}

void check_call(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  auto& authority = c.get<Authority>();
  const TermId target = call.subject;
  if (delegates(*call.inst) || (!c.from(target, Source::Input) && !c.from(target, Source::Earlier)))
    return;
  const Message::Kind kind = message_of(c.terms(), call).kind;
  if (kind == Message::Kind::Empty || is_acknowledged(c, entry, call)) return;
  const auto opening = authority.opening(entry, call.guards);
  if (!opening || authority.is_vetted(entry, call.guards, target)) return;

  const bool is_arbitrary =
      kind == Message::Kind::Raw && !call.inst->is_static && c.is_chosen(call.arguments);
  const auto is_paid_by_it = [&](const Payment& payment) {
    return !payment.from && payment.token != target && is_answer_of(c, entry, call, payment.amount);
  };
  const bool is_believed = any(entry.payments, is_paid_by_it) &&
                           !c.has(call.result, Part::Balance) && authority.holds_something() &&
                           !authority.is_router();
  const bool is_kept = any(entry.writes, [&](const Effect* write) {
    return is_answer_of(c, entry, call, write->value);
  });
  if (only_reads(c.ast, call) && !is_believed && !is_kept) return;
  const std::string more =
      is_arbitrary ? ", and the data" : (is_believed ? ", whose answer decides a payment" : "");
  FindingBuilder& finding =
      out.at(entry, call, fmt::format("any caller picks the callee {}{}", c.text(target), more));
  finding.lower_to(Severity::Medium, !is_arbitrary)
      .lower_to(Severity::Low, is_arbitrary ? !authority.holds_something()
                                            : !is_believed && !lends_authority(c, entry, call));
  explain(*opening, finding, out);
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) check_call(c, entry, *call, out);
  }
}

}  // namespace

extern const Rule kRule{
    .id = "untrusted-call",
    .defect = "1B",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "Any caller picks the contract that is called",
    .why =
        "The callee runs with this contract as its sender. If the caller also picks the data, it "
        "can spend the contract's tokens and approvals. If the answer is believed, it can say "
        "anything.",
    .fix =
        "Call only addresses that an administrator has listed, or fix the address at deployment.",
    .bad = R"sol(
function run(address target, bytes calldata data) external {
    (bool ok,) = target.call(data);
    require(ok);
})sol",
    .good = R"sol(
mapping(address => bool) listed;
function run(address target, bytes calldata data) external {
    require(listed[target]);
    (bool ok,) = target.call(data);
    require(ok);
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::untrusted_call
