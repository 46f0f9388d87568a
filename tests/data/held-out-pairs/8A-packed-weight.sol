// A helper named as safe truncates voting weight to 96 bits; the fix checks the round trip.
pragma solidity 0.8.39;

library Casts {
    function safe96(uint256 x) internal pure returns (uint96 y) {
        y = uint96(x);
        require(y == x, "too large"); //+
    }
}

contract VoteWeights {
    using Casts for uint256;
    struct Seat { address delegate; uint96 weight; }
    mapping(address => Seat) public seats;
    address public immutable token = msg.sender;

    function onBalance(address holder, uint256 amount) external {
        require(msg.sender == token, "not token");
        seats[holder].weight = amount.safe96();
    }

    function delegate(address to) external {
        seats[msg.sender].delegate = to;
    }
}
