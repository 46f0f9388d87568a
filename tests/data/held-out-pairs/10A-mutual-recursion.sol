// Two helpers recurse up a sponsor chain of any length; the fix stops at a fixed depth.
pragma solidity 0.8.39;

contract Downline {
    mapping(address => address) public upline;
    mapping(address => uint256) public points;

    constructor() {
        points[msg.sender] = 1;
    }

    function join(address sponsor) external {
        require(points[msg.sender] == 0 && points[sponsor] > 0, "cannot join");
        upline[msg.sender] = sponsor;
        _reward(msg.sender, 0);
    }

    function _reward(address member, uint256 level) private {
        points[member] += level + 1;
        _climb(member, level);
    }

    function _climb(address member, uint256 level) private {
        if (level >= 6) return; //+
        address next = upline[member];
        if (next != address(0)) _reward(next, level + 1);
    }
}
