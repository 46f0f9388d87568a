pragma solidity ^0.4.9;

contract TownBallot {
    address[] voters;
    mapping (address => uint) public weight;
    mapping (address => bool) public inFavour;
    address clerk;
    bool public counted;
    bool public passed;

    function TownBallot() { clerk = msg.sender; }

    function vote(bool yes) payable {
        if (counted || msg.value == 0) throw;
        if (weight[msg.sender] == 0) voters.push(msg.sender);
        weight[msg.sender] += msg.value;
        inFavour[msg.sender] = yes;
    }

    function tally() {
        if (msg.sender != clerk || counted) throw;
        int sum;
        for (uint i = 0; i < voters.length; i++) { // defect: 4C
            if (inFavour[voters[i]]) sum += int(weight[voters[i]]);
            else sum -= int(weight[voters[i]]);
        }
        passed = sum > 0;
        counted = true;
    }

    function reclaim() { // defect: 6D
        if (!counted) throw;
        if (!msg.sender.send(weight[msg.sender])) throw;
    }
}
