pragma solidity 0.8.30;

contract Positions {
    mapping(address => uint128) size;
    mapping(address => uint) margin;

    function open(uint n) external {
        size[msg.sender] = uint128(n); //~ low
    }

    function adjust(int change) external {
        margin[msg.sender] += uint(change); //~ low
    }

    // The value is known to fit.
    function openChecked(uint n) external {
        require(n <= type(uint128).max);
        size[msg.sender] = uint128(n);
    }

    // Widening loses nothing.
    function add(uint64 n) external {
        margin[msg.sender] += uint(n);
    }
}
