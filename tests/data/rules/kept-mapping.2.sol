// Deleting the array keeps each round's `paid`.
pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

contract Rounds is Owned {
    struct Round { uint total; mapping(address => uint) paid; }
    Round[] rounds;
    function open() external onlyOwner { rounds.push(); }
    function restart() external onlyOwner { delete rounds; } //~ medium
    function pay(uint i) external payable { rounds[i].paid[msg.sender] += msg.value; }
    function paid(uint i) external view returns (uint) { return rounds[i].paid[msg.sender]; }
}
