pragma solidity 0.8.30;

contract Gate {
    address owner = msg.sender;
    mapping(address => bool) staff;
    uint public limit;

    function isStaff(address who) internal view returns (bool) {
        return staff[who];
    }

    function onlyOwner() internal view {
        require(msg.sender == owner);
    }

    function hire(address who) external {
        msg.sender == owner; //~ medium
        staff[who] = true;
    }

    function setLimit(uint n) external {
        isStaff(msg.sender); //~ medium
        limit = n;
    }

    // The helper reverts by itself.
    function fire(address who) external {
        onlyOwner();
        staff[who] = false;
    }

    // The result decides whether to go on.
    function clear() external {
        if (!isStaff(msg.sender)) return;
        limit = 0;
    }
}
