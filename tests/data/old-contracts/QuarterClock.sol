pragma solidity ^0.4.11;

contract QuarterClock {
    uint public ticket = 100 finney;
    uint public plays;
    address public lastWinner;
    address house;
    event Won(address who, uint prize);
    event Missed(address who);

    function QuarterClock() payable {
        house = msg.sender;
    }

    // hit the quarter minute and take the pot
    function () payable {
        if (msg.value != ticket) throw;
        plays++;
        if (now % 15 == 0) { // defect: 2A 2C
            lastWinner = msg.sender;
            Won(msg.sender, this.balance);
            msg.sender.transfer(this.balance);
        } else {
            Missed(msg.sender);
        }
    }

    function setTicket(uint t) {
        if (msg.sender != house) throw;
        ticket = t;
    }
}
