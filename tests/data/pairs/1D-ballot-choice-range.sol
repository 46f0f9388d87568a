// The ballot takes any option number and burns the vote on one that does not exist; the fix checks it in a helper.
pragma solidity ^0.7.6;

contract Ballot {
    uint256 public immutable optionCount;
    mapping(address => bool) public mayVote;
    mapping(uint256 => uint256) public tally;
    uint256 public leader;
    constructor(address[] memory voters, uint256 options) {
        require(options > 1 && options <= 16 && voters.length > 0, "bad ballot");
        optionCount = options;
        for (uint256 i; i < voters.length; i++) {
            require(voters[i] != address(0), "zero voter");
            mayVote[voters[i]] = true;
        }
    }
    function exists(uint256 option) public view returns (bool) {
        return option < optionCount;
    }
    function vote(uint256 option) external {
        require(mayVote[msg.sender], "no vote");
        if (!exists(option)) revert("no such option"); //+
        mayVote[msg.sender] = false;
        tally[option] += 1;
        if (tally[option] > tally[leader]) leader = option;
    }
}
