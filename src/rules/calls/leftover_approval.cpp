#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::leftover_approval {
namespace {

// An amount above this is `type(uint).max` or the like, which a spender does not use up.
constexpr int kBitsOfNoLimit = 127;

bool is_cleared(const Entry& entry, const StandardCall& approval, bool afterwards) {
  return any(entry.standard_calls, [&](const StandardCall& other) {
    return other.message.is(Standard::Kind::Approve) && other.message.at(1) == Terms::kFalse &&
           (other.call > approval.call) == afterwards;
  });
}

void check_repeat(Contract& c, const Entry& entry, const StandardCall& approval, Findings& out) {
  const Effect& call = *approval.call;
  const auto wants_zero = [&](const StandardCall& asked) {
    const auto is_zero = [&](TermId atom) {
      return c[atom].token == TokenKind::EqualEqual && c[atom].left() == asked.call->result;
    };
    return asked.message.name == "allowance" && asked.call < &call &&
           asked.call->subject == call.subject &&
           any(
               entry.checks,
               [&](const Guard* check) { return any(c.atoms(check->condition), is_zero); });
  };
  const auto skips_if_set = [&](TermId test) {
    return c[test].token == TokenKind::EqualEqual && c[c[test].left()].is(TermKind::Result) &&
           c[c[test].left()].target() == call.subject &&
           std::ranges::count_if(entry.standard_calls, [](const StandardCall& one) {
             return one.message.name == "allowance";
           }) > 1;
  };
  const Number* amount = c.number(approval.message.at(1));
  const bool is_new_spender =
      c.is_made_of(approval.message.at(0), Part::Input) || c.is_made_of(call.subject, Part::Input);
  if (!any(entry.standard_calls, wants_zero) || is_cleared(entry, approval, false) ||
      is_cleared(entry, approval, true) || reach_of(c, {&entry, &call}) == Reach::Once ||
      any(c.conditions_before(entry, call.guards), skips_if_set))
    return;
  out.at_caller(
         entry, call,
         fmt::format("this reverts once {} has an allowance left", c.text(approval.message.at(0))))
      .lower_to(Severity::Low, amount == nullptr || amount->bits() <= kBitsOfNoLimit ||
                                   is_new_spender || entry.payments.empty());
}

void check_failure(Contract& c, const Entry& entry, const StandardCall& approval, Findings& out) {
  const TermId spender = approval.message.at(0);
  const auto user = std::ranges::find_if(entry.calls, [&](const Effect* call) {
    return call > approval.call && call->subject == spender && !only_reads(c.ast, *call) &&
           !c.must_succeed(entry, *call);
  });
  if (user != entry.calls.end() && !is_cleared(entry, approval, true))
    out.at_caller(entry, *approval.call,
                  fmt::format("{} keeps this approval if its call fails", c.text(spender)))
        .note((*user)->inst->node, "this call may fail");
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const StandardCall& one : entry.standard_calls) {
      if (!entry.is_transaction || !one.message.is(Standard::Kind::Approve) ||
          one.message.at(1) == Terms::kFalse)
        continue;
      check_repeat(c, entry, one, out);
      check_failure(c, entry, one, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "leftover-approval",
    .defect = "11H",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "An approval is left standing, or blocks the next",
    .why =
        "If the call that should use an approval may fail, the spender keeps it. And `safeApprove` "
        "reverts unless the allowance is zero, so an unlimited one works only once.",
    .fix = "Set the allowance back to zero afterwards, or before the next approval.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IToken { function approve(address spender, uint amount) external returns (bool); }
interface IHelper { function take(uint amount) external; }
contract Forwarder {
    address admin = msg.sender;
    IToken token;
    function send(IHelper helper, uint amount) external {
        require(msg.sender == admin);
        require(token.approve(address(helper), amount));
        try helper.take(amount) {} catch {}
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IToken { function approve(address spender, uint amount) external returns (bool); }
interface IHelper { function take(uint amount) external; }
contract Forwarder {
    address admin = msg.sender;
    IToken token;
    function send(IHelper helper, uint amount) external {
        require(msg.sender == admin);
        require(token.approve(address(helper), amount));
        try helper.take(amount) {} catch { require(token.approve(address(helper), 0)); }
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::leftover_approval
