#include "analysis/protocol/amounts.h"
#include "rules/findings.h"

namespace solassay::rules::mixed_decimals {
namespace {

bool asks_decimals(const Contract& c) {
  return any(c.entries(), [](const Entry& entry) {
    return any(entry.standard_calls,
               [](const StandardCall& one) { return one.message.name == "decimals"; });
  });
}

// `sum += tokens[i].balanceOf(address(this))`
void check_sum(Contract& c, const Entry& entry, const Effect& sum, Findings& out) {
  const TermId token = c[sum.value].target();
  if (sum.inst->token == TokenKind::Plus && c[sum.subject].is_carried() &&
      c.is_own_balance(sum.value) && c.has(token, Part::Pass) && !asks_decimals(c))
    out.at_caller(entry, sum, fmt::format("this counts a unit of any {} alike", c.text(token)));
}

void check_pull(Contract& c, const Entry& entry, const Payment& pull, Findings& out) {
  TermList choice = c.all_in(pull.token);
  erase_if(choice, [&](TermId part) { return !c.is_argument(part); });
  const auto is_for_this_token = [&](const Effect* write) {
    return c.mentions_any(write->subject, choice) || write->value == pull.token;
  };
  const auto credit = std::ranges::find_if(entry.writes, [&](const Effect* write) {
    return c.adds(*write) && change_of(c, *write) == pull.amount &&
           is_account_record(c, write->subject) && !is_for_this_token(write);
  });
  const auto pins_it = [&](TermId test) {
    return c[test].token == TokenKind::EqualEqual && among(c[test].parts(), pull.token);
  };
  if (credit == entry.writes.end() || any(c.conditions(entry, pull.call->guards), pins_it) ||
      asks_decimals(c))
    return;
  out.at(entry, **credit,
         fmt::format("{} counts a unit of any {} alike", c.text((*credit)->subject),
                     c.text(pull.token)));
}

void check(Contract& c, Findings& out) {
  for (const Entry& entry : c.entries()) {
    for (const Effect* sum : entry.sums) check_sum(c, entry, *sum, out);
    for (const Payment& payment : entry.payments) {
      if (payment.from && c[payment.to].is(Builtin::This) && c.has(payment.token, Part::Input) &&
          is_of_any_fungible(c, *payment.call))
        check_pull(c, entry, payment, out);
    }
  }
}

}  // namespace

extern const Rule kRule{
    .id = "mixed-decimals",
    .defect = "11H",
    .severity = Severity::Medium,
    .confidence = Confidence::Medium,
    .title = "Raw amounts of several tokens are added up",
    .why =
        "An account gets the same credit for a unit of any of the tokens, though their decimals "
        "differ. A unit of USDC is a trillion times a unit of DAI.",
    .fix = "Scale each amount by its token's decimals, or keep a record for each token.",
    .bad = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function decimals() external view returns (uint8);
}
contract Dollars {
    mapping(IToken => bool) listed;
    mapping(address => uint) credit;
    function deposit(IToken coin, uint amount) external {
        require(listed[coin] && coin.transferFrom(msg.sender, address(this), amount));
        credit[msg.sender] += amount;
    }
})sol",
    .good = R"sol(
pragma solidity 0.8.30;
interface IToken {
    function transferFrom(address from, address to, uint amount) external returns (bool);
    function decimals() external view returns (uint8);
}
contract Dollars {
    mapping(IToken => bool) listed;
    mapping(address => uint) credit;
    function deposit(IToken coin, uint amount) external {
        require(listed[coin] && coin.transferFrom(msg.sender, address(this), amount));
        credit[msg.sender] += amount * 10 ** (18 - coin.decimals());
    }
})sol",
    .on_contract = check,
};

}  // namespace solassay::rules::mixed_decimals
