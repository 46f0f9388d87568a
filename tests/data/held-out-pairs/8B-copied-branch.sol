// The away branch was copied from the home branch and still adds to the home pot; the fix names the right field.
pragma solidity 0.8.39;

library Polls {
    struct Match { uint256 home; uint256 away; }

    function back(Match storage m, bool homeSide, uint256 points) internal {
        if (homeSide) {
            m.home += points;
        } else {
            m.home += points; //-
            m.away += points; //+
        }
    }
}

contract FanPoll {
    using Polls for Polls.Match;
    mapping(uint256 => Polls.Match) public fixtures;
    mapping(uint256 => mapping(address => bool)) public backed;

    function back(uint256 id, bool homeSide) external {
        require(!backed[id][msg.sender], "already backed");
        backed[id][msg.sender] = true;
        fixtures[id].back(homeSide, 1);
    }
}
