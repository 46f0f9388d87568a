pragma solidity 0.8.30;

// Only its own setter looks at the owner, so the check was lost.
contract Tariff {
    address public owner;
    uint public fee;

    constructor(address first) {
        owner = first;
    }

    function hand(address next) external { //~ medium
        require(next != owner);
        owner = next;
    }

    function charge(uint next) external { //~ medium
        fee = next;
    }
}

contract Switches {
    address admin = msg.sender;
    uint8 halted;
    uint limit;

    function bit(bool on) internal pure returns (uint8) {
        return on ? 1 : 0;
    }

    // The value is all constants, and the caller picks among them.
    function halt(bool buying, bool selling) external { //~ medium
        halted = bit(buying) | (bit(selling) << 1);
    }

    function cap(bool strict) external {
        require(msg.sender == admin);
        limit = strict ? 10 : 1000;
    }
}
