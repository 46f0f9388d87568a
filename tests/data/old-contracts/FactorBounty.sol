pragma solidity ^0.4.4;

contract FactorBounty {
    address sponsor;
    uint public reward;
    uint public target;
    bool public closed;

    function FactorBounty(uint n) payable {
        sponsor = msg.sender;
        target = n;
        reward = msg.value;
    }

    function replaceReward() payable {
        if (msg.sender != sponsor || closed) throw;
        var old = reward;
        reward = msg.value;
        if (!sponsor.send(old)) throw;
    }

    function submit(uint a, uint b) {
        if (closed || a < 2 || b < 2) throw;
        if (a * b != target) throw; // defect: 7A
        closed = true;
        if (!msg.sender.send(reward)) throw; // defect: 2B
    }

    function status() constant returns (string) {
        if (closed) return "solved";
        return "open";
    }
}
