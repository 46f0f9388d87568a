#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::check_after_call {
namespace {

// Whether some function is open to the contract's own calls, or to a role that it holds.
bool obeys_itself(Contract& c) {
  const auto names_itself = [&](TermId atom) {
    return c[atom].token == TokenKind::EqualEqual && c.has(atom, Part::Sender) &&
           c.is_made_of(atom, Part::This);
  };
  return any(c.entries(), [&](const Entry& entry) {
    const auto gives_itself_a_role = [&](const Effect* write) {
      return c.has(write->subject, Part::This) || c[write->value].is(Builtin::This);
    };
    return (entry.is_transaction && c.find_decision(entry, names_itself)) ||
           any(entry.writes, gives_itself_a_role);
  });
}

void check_call(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  const TermList named = c.inputs_in(call.subject);
  const auto record_in = [&](TermId test) {
    for (const TermId part : c.values_in(test)) {
      if (c.is_stored(part) &&
          (c.has(part, Part::Hash) ? c.mentions_any(c[part].place(), named)
                                   : c.has(part, Part::Sender) && !c.is_order(test)))
        return part;
    }
    return TermId{};
  };
  if (any(c.conditions_before(entry, call.guards), [&](TermId test) { return !!record_in(test); }))
    return;
  for (const TermId test : c.checks(entry, call.guards)) {
    const TermId record = c.needs_a_record(test) ? record_in(test) : TermId{};
    if (!record || c[record].time() < c[call.result].time()) continue;
    out.at(entry, call,
           fmt::format("this call runs before {} is checked, and can change it",
                       c.text(c[record].place())))
        .lower_to(Severity::Low, !obeys_itself(c));
    return;
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (entry.is_transaction && call->can_reenter && c.is_argument(call->subject) &&
          message_of(c.terms(), *call).kind == Message::Kind::Raw)
        check_call(c, entry, *call, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "check-after-call",
    .defect = "1A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A call is checked only after it has run",
    .why =
        "The caller picks the target and the data, and the record that allows them is read "
        "afterwards. The call runs as this contract, so it can write that record itself.",
    .fix = "Check the record, and use it up, before the call.",
    .bad = R"sol(
mapping(bytes32 => bool) ready;
function plan(bytes32 id) external { require(msg.sender == address(this)); ready[id] = true; }
function run(address target, bytes calldata data) external {
    bytes32 id = keccak256(abi.encode(target, data));
    (bool ok,) = target.call(data);
    require(ok);
    require(ready[id]);
    ready[id] = false;
})sol",
    .good = R"sol(
mapping(bytes32 => bool) ready;
function plan(bytes32 id) external { require(msg.sender == address(this)); ready[id] = true; }
function run(address target, bytes calldata data) external {
    bytes32 id = keccak256(abi.encode(target, data));
    require(ready[id]);
    ready[id] = false;
    (bool ok,) = target.call(data);
    require(ok);
})sol",
    .supersedes = "reentrancy",
    .on_contract = check,
};

}  // namespace solassay::rules::check_after_call
