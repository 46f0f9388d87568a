pragma solidity 0.8.30;

contract Ledger {
    mapping(address => uint) held;

    receive() external payable { //~ gas
        book();
    }

    function book() private {
        held[msg.sender] += msg.value;
    }
}

contract Guests {
    address[] guests;

    fallback() external payable { //~ gas
        guests.push(msg.sender);
    }
}

contract Logger {
    event Got(address indexed from, uint n);

    // One event fits in the stipend.
    receive() external payable {
        emit Got(msg.sender, msg.value);
    }
}

contract Counter {
    uint calls;

    // It takes no ether.
    fallback() external {
        calls++;
    }
}
