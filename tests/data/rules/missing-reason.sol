pragma solidity 0.8.30;

contract Door {
    address owner = msg.sender;
    error TooLate();

    function open() external view {
        require(msg.sender == owner); //~ info
    }

    function enter(uint n) external pure {
        if (n == 0) revert(); //~ info
    }

    // A custom error gives the reason.
    function leave(uint deadline) external view {
        if (block.timestamp > deadline) revert TooLate();
    }

    // A message gives the reason.
    function knock(uint n) external pure {
        require(n < 3, "too many");
    }
}
