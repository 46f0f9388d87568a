#include "analysis/protocol/amounts.h"

#include "rules/findings.h"

namespace solassay::rules::fee_on_transfer {
namespace {

bool is_pull(const Contract& c, const Payment& payment) {
  return payment.from && c[payment.to].is(Builtin::This) && is_of_any_fungible(c, *payment.call);
}

// Whether the balance is read after the tokens have come.
bool is_measured(const Contract& c, const Entry& entry, const Payment& pull) {
  return any(entry.standard_calls, [&](const StandardCall& one) {
    return one.call > pull.call && c.is_own_balance(one.call->result);
  });
}

// Another deposit that books what came shows that the contract expects such tokens.
const Effect* measured_pull(const Contract& c) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& pull : entry.payments) {
      const auto is_rise = [&](const Effect* sum) {
        return sum->inst->token == TokenKind::Minus && sum > pull.call &&
               is_later_balance(c, sum->subject, sum->value) &&
               c[sum->subject].target() == pull.token;
      };
      if (is_pull(c, pull) && is_one_of_many(c, pull.token) && any(entry.sums, is_rise))
        return pull.call;
    }
  }
  return nullptr;
}

void check_pull(Contract& c, const Entry& entry, const Payment& pull, Findings& out) {
  const auto booking = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    return !c.is_fixed(write->subject) &&
           (c.unconverted(write->value) == pull.amount ||
            (c.adds(*write) && c.mentions(change_of(c, *write), pull.amount)));
  });
  if (booking == entry.writes.end() || is_measured(c, entry, pull) ||
      !callees_of(c, *pull.call).empty())
    return;
  const Effect* sibling = measured_pull(c);
  FindingBuilder& finding =
      out.at_caller(entry, *pull.call,
                    fmt::format("{} is booked in full, though {} may take a fee",
                                c.text(pull.amount), c.text(pull.token)));
  finding.note((*booking)->inst->node, "booked here")
      .caused_by(c.node)
      .lower_to(Severity::Low, sibling == nullptr);
  if (sibling != nullptr) finding.note(sibling->inst->node, "this deposit books what came");
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Payment& payment : entry.payments) {
      if (is_one_of_many(c, payment.token) && is_pull(c, payment))
        check_pull(c, entry, payment, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "fee-on-transfer",
    .defect = "11H",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "A deposit of any token is booked at its face value",
    .why =
        "Some tokens take a fee from each transfer. The books then promise more than came in, and "
        "the last to withdraw gets nothing.",
    .fix = "Book the rise of the balance, or accept only tokens that are known to take no fee.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint amount) external returns (bool);
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function balanceOf(address account) external view returns (uint);
}
contract Bank {
    mapping(IToken => mapping(address => uint)) credit;
    function deposit(IToken token, uint amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        credit[token][msg.sender] += amount;
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint amount) external returns (bool);
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function balanceOf(address account) external view returns (uint);
}
contract Bank {
    mapping(IToken => mapping(address => uint)) credit;
    function deposit(IToken token, uint amount) external {
        uint held = token.balanceOf(address(this));
        require(token.transferFrom(msg.sender, address(this), amount));
        credit[token][msg.sender] += token.balanceOf(address(this)) - held;
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::fee_on_transfer
