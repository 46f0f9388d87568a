// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract DinerReviews {
    uint256 public constant MIN_STARS = 1;
    uint256 public constant MAX_STARS = 5;

    uint256 public totalStars;
    uint256 public reviews;
    mapping(address => bool) private reviewed;

    event Rated(address indexed guest, uint256 stars);

    function rate(uint256 stars) external {
        require(!reviewed[msg.sender], "Already reviewed");
        require(stars >= MIN_STARS && stars <= MAX_STARS, "Out of range");
        reviewed[msg.sender] = true;
        totalStars += stars;
        reviews += 1;
        emit Rated(msg.sender, stars);
    }
}
