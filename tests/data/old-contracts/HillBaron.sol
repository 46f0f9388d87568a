pragma solidity ^0.4.10;

contract HillBaron {
    address public baron;
    string public motto;
    uint public price = 10 finney;
    address wizard;
    event NewBaron(address who, uint paid);

    function HillBaron() {
        wizard = msg.sender;
        baron = msg.sender;
        motto = "first!";
    }

    function usurp(string m) payable {
        if (msg.value < price) throw;
        uint cut = msg.value / 50;
        if (!baron.send(msg.value - cut)) throw; // defect: 3B
        baron = msg.sender;
        motto = m;
        price = msg.value * 3 / 2;
        NewBaron(msg.sender, msg.value);
    }

    function wizardCut() {
        if (msg.sender == wizard) wizard.transfer(this.balance);
    }

    function abdicate() { // defect: 6C 6B
        suicide(msg.sender);
    }
}
