// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract AirMiles {
    address public immutable airline = msg.sender;
    mapping(address => uint256) public miles;

    event Earned(address indexed flyer, uint256 amount);
    event Redeemed(address indexed flyer, uint256 amount);

    function earn(address flyer, uint256 amount) external {
        require(msg.sender == airline, "Not the airline");
        require(flyer != address(0), "No flyer");
        require(amount <= 20_000, "Flight too long");
        miles[flyer] += amount;
        emit Earned(flyer, amount);
    }

    function redeem(uint256 amount) external {
        require(amount <= miles[msg.sender], "Not enough miles");
        miles[msg.sender] -= amount;
        emit Redeemed(msg.sender, amount);
    }
}
