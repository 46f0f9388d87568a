pragma solidity ^0.4.14;

contract OddSecondDuel {
    address public waiting;
    uint public duels;
    uint constant STAKE = 1 ether;
    mapping (address => uint) public credit;

    function enter() payable {
        require(msg.value == STAKE);
        if (waiting == 0) {
            waiting = msg.sender;
            return;
        }
        uint t = block.timestamp; // defect: 2A 2C
        address w = (t & 1) == 1 ? waiting : msg.sender;
        credit[w] += 2 * STAKE;
        waiting = 0;
        duels++;
    }

    function cashOut() {
        var c = credit[msg.sender];
        credit[msg.sender] = 0;
        msg.sender.transfer(c);
    }

    function chicken() {
        require(msg.sender == waiting);
        waiting = 0;
        credit[msg.sender] += STAKE;
    }
}
