// The library pays with the 2300 gas stipend, so smart wallets cannot withdraw; the fix forwards all gas.
pragma solidity 0.8.39;

library Native {
    function sendValue(address to, uint256 v) internal {
        payable(to).transfer(v); //-
        (bool ok, ) = to.call{value: v}(""); //+
        require(ok, "send"); //+
    }
}

contract Savings {
    using Native for address;
    mapping(address => uint256) public saved;

    function deposit() external payable {
        saved[msg.sender] += msg.value;
    }

    function withdraw(uint256 v) external {
        require(saved[msg.sender] >= v, "balance");
        saved[msg.sender] -= v;
        msg.sender.sendValue(v);
    }
}
