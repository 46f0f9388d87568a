// An index that all functions but one bring up to date before they book by it.
pragma solidity 0.8.30;

interface IModel { function rate() external view returns (uint); }

contract Loans {
    IModel model;
    uint index = 1e18;
    uint last = block.timestamp;
    mapping(address => uint) units;
    function accrue() public { index += model.rate() * (block.timestamp - last); last = block.timestamp; }
    function borrow(uint n) external { accrue(); units[msg.sender] += n * 1e18 / index; }
    function repay(uint n) external { accrue(); units[msg.sender] -= n * 1e18 / index; }
    function forgive(uint n) external { accrue(); units[msg.sender] -= n * 1e17 / index; }
    function settle(uint n) external { units[msg.sender] -= n * 1e18 / index; } //~ medium
    function owed(address who) external view returns (uint) { return units[who] * index / 1e18; }
}
