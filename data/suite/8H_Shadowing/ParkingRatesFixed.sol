// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ParkingRates {
    address public immutable warden = msg.sender;
    uint256 public hourlyRate = 250;

    event RateChanged(uint256 cents);

    function setRate(uint256 cents) external {
        require(msg.sender == warden, "Not the warden");
        require(cents > 0 && cents <= 2000, "Out of range");
        hourlyRate = cents;
        emit RateChanged(hourlyRate);
    }

    function costOf(uint256 stay) external view returns (uint256) {
        require(stay <= 72, "Stay too long");
        return stay * hourlyRate;
    }
}
