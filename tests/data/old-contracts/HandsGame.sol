pragma solidity ^0.4.20;

contract HandsGame {
    address public first;
    uint8 public firstHand;
    mapping (address => uint) public won;
    uint constant BET = 200 finney;

    // 0 rock 1 paper 2 scissors
    function play(uint8 hand) public payable {
        require(msg.value == BET && hand < 3);
        if (first == address(0)) {
            first = msg.sender;
            firstHand = hand; // defect: 2B
            return;
        }
        if (hand == firstHand) {
            won[first] += BET;
            won[msg.sender] += BET;
        }
        else if ((firstHand + 1) % 3 == hand) won[msg.sender] += 2 * BET;
        else won[first] += 2 * BET;
        delete first;
    }

    function collect() public {
        uint w = won[msg.sender];
        require(w != 0);
        require(msg.sender.call.value(w)()); // defect: 1A
        delete won[msg.sender];
    }
}
