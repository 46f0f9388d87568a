pragma solidity 0.8.30;

contract Donations {
    mapping(address => uint) held;

    function give() external payable { //~ medium
        held[msg.sender] += msg.value;
    }
}

contract Sink {
    event Got(uint n);

    fallback() external payable { //~ medium
        emit Got(msg.value);
    }
}

contract Jar {
    address owner = msg.sender;

    // The owner can take it out.
    receive() external payable {}

    function empty() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(address(this).balance);
    }
}

contract Refuser {
    // No ether is ever accepted.
    receive() external payable {
        revert();
    }
}
