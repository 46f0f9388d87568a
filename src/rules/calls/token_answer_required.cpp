#include "analysis/protocol/amounts.h"
#include "rules/findings.h"

namespace solassay::rules::token_answer_required {
namespace {

// The author reads the size of the answer afterwards, and so means to accept an empty one.
bool means_to_accept_none(const Contract& c, const Entry& entry, const Effect& call) {
  return any(entry.sites(Op::Assembly), [&](const Site& site) {
    return c.ast.name(site.inst->node) == "returndatasize" && site.guards == call.guards &&
           (site.frame == call.frame || entry.trace->frames[site.frame].caller == call.frame);
  });
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& payment : entry.payments) {
      const Effect& call = *payment.call;
      if (call.inst->external != ExternalKind::Function || call.inst->type != Types::kBool)
        continue;
      // An answer that nothing reads is `unchecked-call`'s.
      const bool is_read = any(entry.checks, [&](const Guard* check) {
        return c.mentions(check->condition, call.result);
      });
      const bool is_meant = means_to_accept_none(c, entry, call);
      if ((!is_meant &&
           (!is_read || !is_one_of_many(c, payment.token) || !is_of_any_fungible(c, call))) ||
          !callees_of(c, call).empty())
        continue;
      // Only a project that takes such tokens elsewhere can be expected to here.
      out.at(entry, call.frame, call.inst->node,
             fmt::format("this reverts if {} returns nothing", c.text(payment.token)))
          .caused_by(c.ast.contract_of(call.inst->node))
          .lower_to(Severity::Low, !is_meant && !c.protocol.accepts_silent_tokens());
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "token-answer-required",
    .defect = "11H",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A token that returns nothing cannot be used",
    .why =
        "The code takes any of several tokens, and calls them through an interface that returns a "
        "`bool`. Some, such as USDT, return nothing, so the call always reverts.",
    .fix = "Use a safe transfer that accepts an empty answer.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IToken { function transfer(address to, uint amount) external returns (bool); }
contract Payroll {
    address admin = msg.sender;
    function pay(IToken token, address to, uint amount) external {
        require(msg.sender == admin);
        require(token.transfer(to, amount));
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IToken { function transfer(address to, uint amount) external returns (bool); }
contract Payroll {
    address admin = msg.sender;
    function pay(IToken token, address to, uint amount) external {
        require(msg.sender == admin);
        (bool ok, bytes memory answer) = address(token).call(abi.encodeCall(token.transfer, (to, amount)));
        require(ok && (answer.length == 0 || abi.decode(answer, (bool))));
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::token_answer_required
