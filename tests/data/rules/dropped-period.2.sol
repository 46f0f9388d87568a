// Whole epochs are counted, and the rest is dropped.
pragma solidity 0.8.30;

contract Epochs {
    uint last;
    uint index = 1e18;
    uint immutable length = 8 hours;
    function accrue() external {
        uint elapsed = block.timestamp - last;
        uint n = elapsed / length; //~ medium
        if (n == 0) return;
        for (uint i; i < n; i++) index += index / 1000;
        last = block.timestamp;
    }
}
