pragma solidity 0.7.6;

contract Sale {
    mapping(address => uint) held;
    mapping(address => uint) unlocks;

    function buy(uint n) external payable {
        require(msg.value == n * 1 ether); //~ medium
        held[msg.sender] = n;
    }

    function extend(uint delay) external {
        unlocks[msg.sender] += delay; //~ medium
    }

    function give(address to, uint n) external {
        held[msg.sender] -= n; //~ high
        held[to] = n;
    }

    // The operands are compared first.
    function spend(uint n) external {
        require(held[msg.sender] >= n);
        held[msg.sender] -= n;
    }

    // A sum that wrapped is refused.
    function extendChecked(uint delay) external {
        uint next = unlocks[msg.sender] + delay;
        require(next >= delay);
        unlocks[msg.sender] = next;
    }
}
