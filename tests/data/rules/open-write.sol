pragma solidity 0.8.30;

contract Points {
    mapping(address => uint) held;
    mapping(address => mapping(address => uint)) allowed;

    constructor() {
        held[msg.sender] = 1000;
    }

    function mint(uint n) external { //~ high
        held[msg.sender] += n;
    }

    function wipe(address who) external { //~ high
        delete held[who];
    }

    function allow(address who, uint n) external {
        allowed[msg.sender][who] = n;
    }

    // The holder's allowance is spent.
    function burnFrom(address who, uint n) external {
        allowed[who][msg.sender] -= n;
        held[who] -= n;
    }

    // The caller pays for the credit that it gives.
    function give(address to, uint n) external {
        held[msg.sender] -= n;
        held[to] += n;
    }
}

interface Tickets { function issue(address to) external returns (uint); }

// The record is that of an id which a trusted contract has just issued.
contract Positions {
    address owner = msg.sender;
    Tickets tickets;
    mapping(uint => address payable) referrers;
    function setTickets(Tickets next) external { require(msg.sender == owner); tickets = next; }
    function open(address to, address payable referrer) external { referrers[tickets.issue(to)] = referrer; }
    function reward(uint id) external { require(msg.sender == owner); referrers[id].transfer(1 gwei); }
}
