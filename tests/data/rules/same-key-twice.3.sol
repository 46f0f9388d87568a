// Merging a lock into itself doubles it.
pragma solidity 0.8.30;

contract Locks {
    mapping(address => mapping(uint => uint)) locked;
    function merge(uint from, uint to) external {
        uint sum = locked[msg.sender][from] + locked[msg.sender][to];
        locked[msg.sender][from] = 0;
        locked[msg.sender][to] = sum; //~ high
    }
}
