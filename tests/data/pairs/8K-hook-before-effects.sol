// An overridden hook calls out before the base updates stakes; the fix moves the call to the after hook.
pragma solidity 0.8.39;

interface IRewarder { function onStake(address who, uint256 v) external; }

abstract contract Seats {
    mapping(address => uint256) public seats;

    function take(uint256 n) external {
        require(seats[msg.sender] + n <= 10, "limit");
        _before(n);
        seats[msg.sender] += n;
        _after(n);
    }
    function _before(uint256 n) internal virtual {}
    function _after(uint256 n) internal virtual {}
}

contract RewardedSeats is Seats {
    IRewarder public immutable rewarder;
    constructor(IRewarder r) { rewarder = r; }
    function _before(uint256 n) internal override { //-
    function _after(uint256 n) internal override { //+
        rewarder.onStake(msg.sender, n);
    }
}
