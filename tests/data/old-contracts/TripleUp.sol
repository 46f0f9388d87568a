pragma solidity ^0.4.2;

contract TripleUp {
    struct Investor { address addr; uint due; }
    Investor[] public line;
    uint public head;
    uint public fees;
    uint pool;
    address creator;

    function Doubler() { // defect: 10C
        creator = msg.sender;
    }

    function() payable {
        if (msg.value < 1 ether) throw;
        line.push(Investor(msg.sender, msg.value * 3));
        fees += msg.value / 20;
        pool += msg.value - msg.value / 20;

        if (pool >= line[head].due) {
            pool -= line[head].due;
            line[head].addr.send(line[head].due); // defect: 3A
            head += 1;
        }
    }

    function takeFees() {
        if (msg.sender != creator) throw;
        var f = fees;
        fees = 0;
        if (!creator.send(f)) throw;
    }
}
