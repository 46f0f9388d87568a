// A raw number is cast to an enum without a range check; the fix validates it in the modifier.
pragma solidity 0.7.6;

contract Tally {
    enum Choice { Against, For, Abstain }
    mapping(Choice => uint256) public count;
    mapping(address => bool) public voted;

    modifier validBallot(uint8 support) {
        require(!voted[msg.sender], "voted");
        require(support <= uint8(Choice.Abstain), "choice"); //+
        _;
    }

    function _record(Choice c) internal {
        voted[msg.sender] = true;
        count[c] += 1;
    }
}

contract Poll is Tally {
    function cast(uint8 support) external validBallot(support) {
        _record(Choice(support));
    }
}
