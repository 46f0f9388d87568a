// The debit is applied to a memory copy, so a member withdraws others' ether over and over; the fix debits storage.
pragma solidity 0.8.39;

library Purse {
    struct Data { uint256 funds; }

    function debit(Data memory p, uint256 amount) internal pure { //-
    function debit(Data storage p, uint256 amount) internal { //+
        require(p.funds >= amount, "insufficient");
        p.funds -= amount;
    }
}

contract Canteen {
    using Purse for Purse.Data;
    mapping(address => Purse.Data) public purses;

    function topUp() external payable {
        purses[msg.sender].funds += msg.value;
    }

    function cashOut(uint256 amount) external {
        purses[msg.sender].debit(amount);
        payable(msg.sender).transfer(amount);
    }
}
