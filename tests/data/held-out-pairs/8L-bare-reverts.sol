// The seat library reverts without any reason; the fix names custom errors.
pragma solidity 0.8.39;

library Seats {
    error NoSuchSeat(uint256 seat); //+
    error SeatTaken(uint256 seat); //+

    function take(mapping(uint256 => address) storage map, uint256 seat) internal {
        if (seat >= 400) revert(); //-
        require(map[seat] == address(0)); //-
        if (seat >= 400) revert NoSuchSeat(seat); //+
        require(map[seat] == address(0), SeatTaken(seat)); //+
        map[seat] = msg.sender;
    }
}

contract Theatre {
    using Seats for mapping(uint256 => address);
    mapping(uint256 => address) public occupant;
    event Reserved(address indexed patron, uint256 indexed seat);

    function reserve(uint256 seat) external {
        occupant.take(seat);
        emit Reserved(msg.sender, seat);
    }
}
