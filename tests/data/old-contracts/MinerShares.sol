pragma solidity ^0.4.16;

contract MinerShares {
    mapping (address => uint) public shares;
    mapping (address => uint) public paidPerShare;
    uint public perShare;
    uint constant TOTAL = 10000;
    event Dividend(address holder, uint amount);

    function MinerShares() public {
        shares[msg.sender] = TOTAL;
    }

    // the pool pays block rewards here
    function () public payable {
        perShare += msg.value / TOTAL;
    }

    function owing(address h) public constant returns (uint) {
        return (perShare - paidPerShare[h]) * shares[h];
    }

    function claim() public {
        uint due = owing(msg.sender);
        require(due > 0);
        msg.sender.call.value(due)(); // defect: 1A 3A
        paidPerShare[msg.sender] = perShare;
        Dividend(msg.sender, due);
    }

    function give(address to, uint n) public {
        require(owing(msg.sender) == 0 && owing(to) == 0);
        require(shares[msg.sender] >= n);
        paidPerShare[to] = perShare;
        shares[msg.sender] -= n;
        shares[to] += n;
    }
}
