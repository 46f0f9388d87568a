// A guard reverts without a reason and the event has no index; the fix adds a custom error and an index.
pragma solidity 0.8.39;

contract Attendance {
    mapping(address => bool) public present;
    event CheckedIn(address who); //-
    event CheckedIn(address indexed who); //+
    error AlreadyPresent(); //+
    modifier firstTime() {
        if (present[msg.sender]) revert(); //-
        if (present[msg.sender]) revert AlreadyPresent(); //+
        _;
    }

    function both(address a, address b) external view returns (bool) {
        return present[a] && present[b];
    }

    function checkIn() external firstTime {
        present[msg.sender] = true;
        emit CheckedIn(msg.sender);
    }
}
