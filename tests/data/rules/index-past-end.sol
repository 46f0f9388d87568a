pragma solidity 0.8.30;

contract Shelf {
    uint[] items;

    function add(uint n) external {
        items.push(n);
    }

    function get(uint i) external view returns (uint) {
        require(i <= items.length);
        return items[i]; //~ medium
    }

    function put(uint i, uint n) external {
        if (i > items.length) revert();
        items[i] = n; //~ medium
    }

    // Positions count from one.
    function nth(uint i) external view returns (uint) {
        require(i > 0 && i <= items.length);
        return items[i - 1];
    }

    // The length itself is refused.
    function clear(uint i) external {
        if (i >= items.length) revert();
        items[i] = 0;
    }
}
