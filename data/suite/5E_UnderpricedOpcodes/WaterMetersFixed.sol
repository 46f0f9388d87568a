// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract WaterMeters {
    event Usage(address indexed household, uint256 litres);

    error TooFewReadings();
    error MeterRanBackwards();

    /// Takes a period's cumulative readings, oldest first.
    function submit(uint256[] calldata readings) external {
        uint256 count = readings.length;
        if (count < 2) revert TooFewReadings();
        uint256 first = readings[0];
        uint256 last = readings[count - 1];
        if (last < first) revert MeterRanBackwards();
        emit Usage(msg.sender, last - first);
    }
}
