pragma solidity ^0.4.6;

contract LastCall {
    address public leader;
    uint public lastPress;
    uint public pot;
    uint public round;
    uint constant WAIT = 30 seconds;

    function LastCall() {
        leader = msg.sender;
        lastPress = now;
    }

    function press() payable {
        if (msg.value < 50 finney) throw;

        if (block.timestamp > lastPress + WAIT) { // defect: 2A
            var prize = pot;
            pot = 0;
            round++;
            leader.send(prize); // defect: 3A
        }
        leader = msg.sender;
        lastPress = block.timestamp;
        pot += msg.value;
    }

    function info() constant returns (address, uint, uint) {
        return (leader, pot, round);
    }
}
