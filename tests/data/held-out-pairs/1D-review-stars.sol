// Any number of stars is added to a five-star average; the fix clamps the input to the scale.
pragma solidity 0.8.39;

contract Scoreboard {
    struct Score { uint256 sum; uint256 count; }
    uint256 public constant MAX_STARS = 5;
    Score internal score;

    function _record(uint256 stars) internal {
        score.sum += stars;
        score.count += 1;
    }

    function _normalise(uint256 stars) internal pure returns (uint256) {
        if (stars > MAX_STARS) return MAX_STARS; //+
        return stars;
    }
}

contract CourierReviews is Scoreboard {
    mapping(address => bool) public reviewed;

    function review(uint256 stars) external {
        require(!reviewed[msg.sender], "already reviewed");
        reviewed[msg.sender] = true;
        _record(_normalise(stars));
    }

    function percent() external view returns (uint256) {
        return score.count == 0 ? 0 : score.sum * 100 / (score.count * MAX_STARS);
    }
}
