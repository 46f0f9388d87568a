pragma solidity ^0.4.15;

contract ChipCashier {
    mapping (address => uint) public chips;
    uint constant PRICE = 1 finney;
    address public pitBoss;
    bool public open = true;

    function ChipCashier() { pitBoss = msg.sender; }

    function buy(uint n) payable {
        require(open);
        require(msg.value == n * PRICE); // defect: 7A
        chips[msg.sender] += n;
    }

    function sell(uint n) {
        require(chips[msg.sender] >= n && n < 100000);
        chips[msg.sender] -= n;
        msg.sender.transfer(n * PRICE);
    }

    function tip(address dealer, uint n) {
        require(chips[msg.sender] - n >= 0); // defect: 7A
        chips[msg.sender] -= n; // defect: 7A
        chips[dealer] += n;
    }

    function setOpen(bool o) {
        require(msg.sender == pitBoss);
        open = o;
    }
}
