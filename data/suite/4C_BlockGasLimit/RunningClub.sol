// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract RunningClub {
    address public immutable coach = msg.sender;
    uint256 public season;
    address[] public runners;
    mapping(address => bool) public enrolled;
    mapping(address => uint256) public metres;

    event Logged(address indexed runner, uint256 distance);
    event SeasonStarted(uint256 indexed season);

    function logRun(uint256 distance) external {
        require(distance > 0 && distance <= 100_000, "Out of range");
        if (!enrolled[msg.sender]) {
            enrolled[msg.sender] = true;
            runners.push(msg.sender);
        }
        metres[msg.sender] += distance;
        emit Logged(msg.sender, distance);
    }

    function newSeason() external {
        require(msg.sender == coach, "Not the coach");
        uint256 count = runners.length;
        for (uint256 i = 0; i < count; ++i) {
            delete metres[runners[i]];
        }
        season += 1;
        emit SeasonStarted(season);
    }
}
