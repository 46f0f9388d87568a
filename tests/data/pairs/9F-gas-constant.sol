// A payout forwards a constant gas amount; the fix forwards all gas.
pragma solidity 0.8.39;

library Ether {
    uint256 internal constant BUDGET = 9000; //-
    function push(address to, uint256 v) internal {
        (bool ok, ) = to.call{value: v, gas: BUDGET}(""); //-
        (bool ok, ) = to.call{value: v}(""); //+
        require(ok, "push");
    }
}

contract GasTank {
    mapping(address => uint256) public prepaid;

    function topUp() external payable {
        prepaid[msg.sender] += msg.value;
    }

    function drain() external {
        uint256 v = prepaid[msg.sender];
        prepaid[msg.sender] = 0;
        Ether.push(msg.sender, v);
    }
}
