pragma solidity ^0.4.7;

contract WeeklyLotto {
    address[] public entries;
    mapping (address => uint) public held;
    uint public drawBlock;
    address public champion;

    function WeeklyLotto() {
        drawBlock = block.number + 40000;
    }

    function () payable {
        if (msg.value != 10 finney) throw;
        entries.push(msg.sender);
        held[msg.sender]++;
    }

    function finish() {
        if (block.number <= drawBlock || entries.length == 0) throw;
        var h = block.blockhash(drawBlock); // defect: 2C
        champion = entries[uint(h) % entries.length];

        for (uint i = 0; i < entries.length; i++) // defect: 4C
            held[entries[i]] = 0;

        entries.length = 0;
        drawBlock = block.number + 40000;
        if (!champion.send(this.balance)) throw; // defect: 3B
    }
}
