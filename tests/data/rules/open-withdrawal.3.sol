pragma solidity 0.8.30;

contract Treasury {
    address owner = msg.sender;
    address keeper;
    bool configured;

    receive() external payable {}

    // The role is not enforced until the flag is up, and this is how it gets there.
    function configure(address chosen) external {
        require(!configured || msg.sender == owner);
        keeper = chosen;
        configured = true;
    }

    // A payment is no part of setting up.
    function sweep(address payable to) external { //~ high
        require(!configured || msg.sender == owner);
        to.transfer(address(this).balance);
    }

    function collect(address payable to) external {
        require(msg.sender == owner);
        to.transfer(address(this).balance);
    }
}
