pragma solidity 0.8.30;

contract Logs {
    event Moved(address from, address to, uint n); //~ info
    event Closed(uint when); //~ info

    // The address is indexed.
    event Joined(address indexed who);

    // There is no address to search by.
    event Counted(uint n);

    function run(address to, uint n) external {
        emit Moved(msg.sender, to, n);
        emit Joined(msg.sender);
        emit Counted(n);
    }
}
