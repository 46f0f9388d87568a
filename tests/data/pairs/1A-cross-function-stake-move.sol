// exit is locked but moveStake is not, so the stake can be moved away during the payout; the fix puts moveStake under the same lock.
pragma solidity ^0.6.12;

contract Turnstile {
    bool private inside;
    modifier oneAtATime() {
        require(!inside, "wait");
        inside = true;
        _;
        inside = false;
    }
}

contract StakePool is Turnstile {
    mapping(address => uint256) public staked;
    function stake() external payable oneAtATime {
        staked[msg.sender] += msg.value;
    }
    function moveStake(address to, uint256 amount) external { //-
    function moveStake(address to, uint256 amount) external oneAtATime { //+
        require(to != address(0) && staked[msg.sender] >= amount, "bad move");
        staked[msg.sender] -= amount;
        staked[to] += amount;
    }
    function exit() external oneAtATime {
        (bool ok, ) = msg.sender.call{value: staked[msg.sender]}("");
        require(ok, "payout failed");
        staked[msg.sender] = 0;
    }
}
