#include "analysis/protocol/amounts.h"
#include "rules/findings.h"

namespace solassay::rules::self_transfer_from {
namespace {

void check(Contract& c, Findings& out) {
  const auto approves_itself = [&](const Entry& entry) {
    return any(entry.standard_calls, [&](const StandardCall& one) {
      return one.message.is(Standard::Kind::Approve) && c[one.message.at(0)].is(Builtin::This);
    });
  };
  for (const Entry& entry : c.entries()) {
    for (const auto& [call, message] : entry.standard_calls) {
      if (message.kind == Message::Kind::TransferFrom && c[message.at(0)].is(Builtin::This) &&
          is_of_any_fungible(c, *call) && !any(c.entries(), approves_itself) &&
          callees_of(c, *call).empty())
        out.at_caller(entry, *call,
                      fmt::format("this needs an allowance of the contract for itself in {}",
                                  c.text(call->subject)));
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "self-transfer-from",
    .defect = "11H",
    .severity = Severity::Medium,
    .title = "The contract pays with `transferFrom` from itself",
    .why =
        "Most ERC-20 tokens ask for an allowance even where the spender is the owner. The contract "
        "has given itself none, so the payment fails.",
    .fix = "Use `transfer`.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint amount) external returns (bool);
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function balanceOf(address account) external view returns (uint);
}
contract Payroll {
    address admin = msg.sender;
    IToken token;
    function pay(address to, uint amount) external {
        require(msg.sender == admin);
        require(token.transferFrom(address(this), to, amount));
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transfer(address to, uint amount) external returns (bool);
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function balanceOf(address account) external view returns (uint);
}
contract Payroll {
    address admin = msg.sender;
    IToken token;
    function pay(address to, uint amount) external {
        require(msg.sender == admin);
        require(token.transfer(to, amount));
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::self_transfer_from
