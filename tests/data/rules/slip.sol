pragma solidity 0.8.30;

contract Settings {
    uint public supply;
    uint public limit;
    uint public flags;
    int public offset;

    function reset() external {
        supply = 10 ^ 18; //~ medium
    }

    function setLimit(uint limit) external {
        limit = limit; //~ medium
    }

    // An exclusive or with a mask is meant.
    function toggle() external {
        flags = flags ^ 0x04;
    }

    // The spacing shows that a negative value is meant.
    function rewind() external {
        offset = -1;
    }
}
