// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract RainGauge {
    address public immutable station = msg.sender;
    uint256 public totalMillimetres;

    event Reported(uint256 readings);

    error NotStation();
    error TooManyReadings();

    function report(uint256[] calldata readings) external {
        if (msg.sender != station) revert NotStation();
        uint256 count = readings.length;
        if (count > 96) revert TooManyReadings();
        uint256 sum;
        for (uint256 i; i < count; ++i) {
            sum += readings[i];
        }
        totalMillimetres += sum;
        emit Reported(count);
    }
}
