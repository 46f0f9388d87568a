pragma solidity ^0.4.11;

contract QueueGain {
    address[] public who;
    uint[] public owed;
    uint public cursor;
    address public dev;

    function QueueGain() { dev = msg.sender; }

    function invest() payable {
        require(msg.value >= 100 finney && msg.value <= 2 ether);
        who.push(msg.sender);
        owed.push(msg.value * 125 / 100);

        uint steps = 0;
        while (cursor < who.length && this.balance >= owed[cursor] && steps < 8) {
            cursor++;
            steps++;
            who[cursor - 1].transfer(owed[cursor - 1]); // defect: 4D 3B
        }
    }

    function waitingCount() constant returns (uint) {
        return who.length - cursor;
    }

    function emergency() { // defect: 6C 6B
        dev == msg.sender;
        selfdestruct(dev);
    }
}
