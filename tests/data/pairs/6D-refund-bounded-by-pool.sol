// A refund is bounded by the pool's total, not by the caller's own contribution; the fix debits the caller through SafeMath.
pragma solidity ^0.5.17;

library SafeMath {
    function sub(uint256 a, uint256 b) internal pure returns (uint256) {
        require(b <= a, "underflow");
        return a - b;
    }
}

contract Presale {
    using SafeMath for uint256;
    mapping(address => uint256) public contributed;
    uint256 public pooled;
    event Refunded(address indexed who, uint256 amount);
    function contribute() external payable {
        contributed[msg.sender] += msg.value;
        pooled += msg.value;
    }
    function refund(uint256 amount) external {
        require(contributed[msg.sender] > 0, "not a contributor");
        contributed[msg.sender] = contributed[msg.sender].sub(amount); //+
        pooled = pooled.sub(amount);
        msg.sender.transfer(amount);
        emit Refunded(msg.sender, amount);
    }
}
