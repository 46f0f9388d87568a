// The library's sub does not check, so balances wrap below zero; the fix adds the check.
pragma solidity 0.6.12;

library SafeMath {
    function add(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a + b;
        require(c >= a, "add");
    }

    function sub(uint256 a, uint256 b) internal pure returns (uint256) {
        require(b <= a, "sub"); //+
        return a - b;
    }
}

contract Credits {
    using SafeMath for uint256;
    mapping(address => uint256) public creditOf;

    constructor() public {
        creditOf[msg.sender] = 1e24;
    }

    function move(address to, uint256 v) external {
        require(to != address(0), "zero");
        creditOf[msg.sender] = creditOf[msg.sender].sub(v);
        creditOf[to] = creditOf[to].add(v);
    }
}
