// `begin` can restart the schedule.
pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

contract Vesting is Owned {
    bool started;
    uint start;
    uint length;
    function store(uint d) private { start = block.timestamp; length = d; started = true; }
    function begin(uint d) external onlyOwner { store(d); } //~ medium
    function over() external view returns (bool) { require(started); return block.timestamp > start + length; }
}
