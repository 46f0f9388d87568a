pragma solidity 0.8.30;

contract Seat {
    address owner = msg.sender;

    receive() external payable {}

    // The check sees what the line before it wrote.
    function claim() external { //~ high
        owner = msg.sender;
        require(msg.sender == owner);
    }

    function close() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(address(this).balance);
    }
}

contract SetUpOnce {
    address owner;
    bool ready;

    receive() external payable {}

    // The check comes after the write, and reads what was there before.
    function start(address first) external {
        bool was = ready;
        ready = true;
        require(!was);
        owner = first;
    }

    function close() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(address(this).balance);
    }
}
