// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract WorkshopSeats {
    uint256 public available = 40;
    mapping(address => uint256) public seatsOf;

    event Reserved(address indexed guest, uint256 seats);
    event Cancelled(address indexed guest, uint256 seats);

    function reserve(uint256 seats) external {
        require(seats <= available, "Not enough seats");
        available -= seats;
        seatsOf[msg.sender] += seats;
        emit Reserved(msg.sender, seats);
    }

    function cancel() external {
        uint256 seats = seatsOf[msg.sender];
        seatsOf[msg.sender] = 0;
        available += seats;
        emit Cancelled(msg.sender, seats);
    }
}
