#include "analysis/protocol/contract.h"
#include "rules/findings.h"

namespace solassay::rules::claimed_first {
namespace {

void check_claim(Contract& c, const Entry& entry, const Effect& claim, Findings& out) {
  const std::uint32_t time = c[claim.result].time();
  for (const Effect* sum : entry.sums) {
    const TermId after = c.unconverted(sum->subject);
    const TermId before = c.unconverted(sum->value);
    const auto is_paid = [&](const Payment& payment) {
      return c.mentions(payment.amount, sum->result);
    };
    const auto is_booked = [&](const Effect* write) {
      return c.mentions(write->value, sum->result);
    };
    if (sum->inst->token == TokenKind::Minus && is_later_balance(c, after, before) &&
        c[before].time() < time && time < c[after].time() &&
        (any(entry.payments, is_paid) || any(entry.writes, is_booked))) {
      out.at(entry, claim,
             fmt::format("anyone can claim these rewards first, so that {} does not rise here",
                         c.text(after)));
      return;
    }
  }
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const auto& [call, message] : entry.standard_calls) {
      if (message.is(Standard::Kind::Claim) &&
          (message.arguments.empty() || c[message.at(0)].is(Builtin::This)))
        check_claim(c, entry, *call, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "claimed-first",
    .defect = "11F",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "Rewards are counted by a rise of the balance, and anyone can claim them first",
    .why =
        "The other protocol pays this contract its rewards whoever asks. If a stranger asks first, "
        "the balance does not rise during this call, and the rewards stay here uncounted.",
    .fix = "Count the whole balance, or what it holds above the amount last booked.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IComptroller { function claimComp(address holder) external; }
interface IToken {
    function balanceOf(address) external view returns (uint);
    function transfer(address, uint) external returns (bool);
}
contract Harvester {
    IComptroller comptroller;
    IToken comp;
    address treasury;
    function harvest() external {
        uint before = comp.balanceOf(address(this));
        comptroller.claimComp(address(this));
        require(comp.transfer(treasury, comp.balanceOf(address(this)) - before));
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IComptroller { function claimComp(address holder) external; }
interface IToken {
    function balanceOf(address) external view returns (uint);
    function transfer(address, uint) external returns (bool);
}
contract Harvester {
    IComptroller comptroller;
    IToken comp;
    address treasury;
    function harvest() external {
        comptroller.claimComp(address(this));
        require(comp.transfer(treasury, comp.balanceOf(address(this))));
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::claimed_first
