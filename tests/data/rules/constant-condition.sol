pragma solidity 0.8.30;

contract Checks {
    uint public level;

    function setSmall(uint8 n) external {
        require(n <= 255); //~ low
        level = n;
    }

    function raise(uint n) external {
        require(level == level); //~ medium
        level += n;
    }

    // A signed value can be negative.
    function setSigned(int n) external {
        require(n >= 0);
        level = uint(n);
    }

    // The type is wider than the bound.
    function setWide(uint16 n) external {
        require(n <= 255);
        level = n;
    }
}
