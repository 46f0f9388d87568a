pragma solidity 0.8.30;

contract Office {
    address owner = msg.sender;
    mapping(address => bool) staff;
    uint public limit;
    uint public visits;
    event Hired(address origin);

    modifier onlyOwner() {
        if (tx.origin != owner) revert(); //~ high
        _;
    }

    function setLimit(uint n) external onlyOwner {
        limit = n;
    }

    function pay(address payable to) external {
        require(staff[tx.origin]); //~ high
        to.transfer(limit);
    }

    // This only keeps contracts out.
    function visit() external {
        require(tx.origin == msg.sender);
        visits++;
    }

    // The origin is only logged.
    function hire(address who) external {
        require(msg.sender == owner);
        staff[who] = true;
        emit Hired(tx.origin);
    }
}
