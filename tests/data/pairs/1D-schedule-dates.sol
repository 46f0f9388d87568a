// A vesting schedule may end before it starts, which locks its funds; the fix validates the dates in a modifier.
pragma solidity ^0.8.9;

contract Vesting {
    struct Schedule { uint256 start; uint256 end; uint256 total; uint256 paid; }
    mapping(address => Schedule) public schedules;
    modifier wellFormed(uint256 start, uint256 end) {
        require(start >= block.timestamp, "starts in the past");
        require(end > start && end - start <= 3650 days, "bad duration"); //+
        _;
    }
    function open(uint256 start, uint256 end) external payable wellFormed(start, end) {
        require(msg.value > 0 && schedules[msg.sender].total == 0, "bad schedule");
        schedules[msg.sender] = Schedule(start, end, msg.value, 0);
    }
    function release() external {
        Schedule storage s = schedules[msg.sender];
        require(s.total > 0, "no schedule");
        uint256 span = s.end - s.start;
        uint256 elapsed = block.timestamp - s.start;
        if (elapsed > span) elapsed = span;
        uint256 amount = s.total * elapsed / span - s.paid;
        s.paid += amount;
        payable(msg.sender).transfer(amount);
    }
}
