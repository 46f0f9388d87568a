// The payout library fixes the gas of its call; the fix forwards whatever is left.
pragma solidity 0.5.17;

library Payouts {
    function pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call.value(amount).gas(2300 + 5000)(""); //-
        (bool ok, ) = to.call.value(amount).gas(gasleft())(""); //+
        require(ok, "payout failed");
    }
}

contract BottleDeposits {
    using Payouts for address;
    mapping(address => uint256) public refundable;

    function credit(address shopper) external payable {
        require(shopper != address(0), "zero shopper");
        refundable[shopper] += msg.value;
    }

    function refund() external {
        uint256 amount = refundable[msg.sender];
        refundable[msg.sender] = 0;
        address shopper = msg.sender;
        shopper.pay(amount);
    }
}
