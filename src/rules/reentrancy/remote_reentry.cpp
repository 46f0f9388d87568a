#include <set>

#include "analysis/protocol/authority.h"
#include "analysis/protocol/handover.h"
#include "analysis/protocol/holdings.h"
#include "rules/findings.h"

namespace solassay::rules::remote_reentry {
namespace {

// The variables of other contracts that size a payment, or that a check before the call reads.
std::set<Holding> relied_on(Contract& c, const Entry& entry, const Effect& call) {
  std::set<Holding> found;
  for (const Payment& payment : entry.payments) {
    if (!payment.from && payment.call == &call) found.merge(holdings_in(c, entry, payment.amount));
  }
  for (const TermId test : c.conditions_before(entry, call.guards)) {
    if (c.is_made_of(test, Part::Result) && c.has(test, Part::Input | Part::Sender))
      found.merge(holdings_in(c, entry, test));
  }
  std::erase_if(found, [](const Holding& one) { return !one.variable; });
  return found;
}

// Whether this contract itself pays or calls the caller. What a callee does further down
// may well lie behind a lock or a list of its own.
bool is_callers_turn(const Contract& c, const Entry& entry, const Effect& call,
                     const Handover& handover) {
  const auto pays = [&](const Payment& payment) {
    return payment.call == &call && !payment.from &&
           c.is_made_of(payment.to, Part::Input | Part::Caller);
  };
  return handover.call == call.inst->node &&
         (c.is_caller(call.subject) || any(entry.payments, pays));
}

void check_call(Contract& c, const Entry& entry, const Effect& call, Findings& out) {
  const auto is_update = [&](const Effect* other) {
    return other > &call && !only_reads(c.ast, *other) && !c.is_chosen(other->subject);
  };
  if (!any(entry.calls, is_update)) return;
  const Handover handover = handover_of(c, entry, call);
  if (handover.to < Handover::To::Receiver ||
      c.get<Authority>().is_administrative(entry, call.guards) ||
      is_locked_out(c, {&entry, &call}, entry, call.guards))
    return;
  std::set<Holding> stale = relied_on(c, entry, call);
  const auto after = effects_after(*entry.trace, entry.id_of(call));
  for (const Effect* other : entry.calls) {
    for (const Holding& changed : stale.empty() ? stale : holdings_changed(c, entry, *other)) {
      if (other <= &call) stale.erase(changed);
      // A token refuses to move or burn what is gone, and so undoes the second use.
      if (!is_update(other) || !after[entry.id_of(*other)] || !stale.contains(changed) ||
          is_common_to_tokens(message_of(c.terms(), *other).name))
        continue;
      out.at_caller(entry, call,
                    fmt::format("the callee can re-enter {} before {} of {} is updated",
                                out.code(entry.function), out.code(changed.variable),
                                out.code(c.ast.contract_of(changed.variable))))
          .note(other->inst->node, "updated here, after the call")
          .caused_by(other->inst->node)
          .lower_to(Severity::Medium, handover.to != Handover::To::Stranger)
          .lower_to(Severity::Low,
                    !handover.is_certain() || !is_callers_turn(c, entry, call, handover));
      return;
    }
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* call : entry.calls) {
      if (entry.is_transaction && call->can_reenter) check_call(c, entry, *call, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "remote-reentry",
    .defect = "1A",
    .severity = Severity::High,
    .confidence = Confidence::Medium,
    .title = "A callee can call back while another contract's state is out of date",
    .why =
        "The function decides on what another contract of the project holds, hands over control, "
        "and only then has that contract update it. The callee can come back and use the old value "
        "again.",
    .fix = "Update the other contract before the call, or put a lock on the function.",
    .bad = R"sol(
pragma solidity 0.8.30;
contract Ledger {
    address immutable bank = msg.sender;
    mapping(address => uint) public credit;
    function set(address who, uint amount) external { require(msg.sender == bank); credit[who] = amount; }
}
contract Bank {
    Ledger immutable ledger = new Ledger();
    function take() external {
        uint amount = ledger.credit(msg.sender);
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok);
        ledger.set(msg.sender, 0);
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
contract Ledger {
    address immutable bank = msg.sender;
    mapping(address => uint) public credit;
    function set(address who, uint amount) external { require(msg.sender == bank); credit[who] = amount; }
}
contract Bank {
    Ledger immutable ledger = new Ledger();
    function take() external {
        uint amount = ledger.credit(msg.sender);
        ledger.set(msg.sender, 0);
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok);
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::remote_reentry
