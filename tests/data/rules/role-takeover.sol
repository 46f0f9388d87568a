pragma solidity 0.8.30;

contract Staff {
    mapping(address => bool) managers;
    uint public limit;

    constructor() {
        managers[msg.sender] = true;
    }

    function enrol(address who) external { //~ high
        managers[who] = true;
    }

    function setLimit(uint n) external {
        require(managers[msg.sender]);
        limit = n;
    }
}

contract Inverted {
    address owner = msg.sender;
    uint public limit;

    function hand(address next) external { //~ high
        require(msg.sender != owner);
        owner = next;
    }

    function setLimit(uint n) external {
        require(msg.sender == owner);
        limit = n;
    }
}

contract Handover {
    address owner = msg.sender;
    address pending;

    // Only the holder names a successor.
    function propose(address next) external {
        require(msg.sender == owner);
        pending = next;
    }

    // Only that successor can accept.
    function accept() external {
        require(msg.sender == pending);
        owner = msg.sender;
    }

    function pay() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(1 ether);
    }
}
