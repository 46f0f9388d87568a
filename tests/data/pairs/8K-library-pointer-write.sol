// A library writes the schedule after the token transfer; the fix writes it before.
pragma solidity 0.8.39;

interface IERC20 { function transfer(address to, uint256 v) external returns (bool); }

library Schedules {
    struct Schedule { uint256 total; uint256 paid; }
    function settle(Schedule storage s, uint256 v) internal { s.paid += v; }
}

contract Unlocks {
    using Schedules for Schedules.Schedule;
    IERC20 public immutable token;
    mapping(address => Schedules.Schedule) public schedules;

    constructor(IERC20 t, address who, uint256 total) {
        token = t;
        schedules[who].total = total;
    }

    function release() external {
        Schedules.Schedule storage s = schedules[msg.sender];
        uint256 v = s.total - s.paid;
        s.settle(v); //+
        require(token.transfer(msg.sender, v), "transfer");
        s.settle(v); //-
    }
}
