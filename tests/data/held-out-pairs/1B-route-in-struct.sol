// The router calls whatever venue and payload the order names; the fix admits only venues that governance listed.
pragma solidity 0.8.39;

library Routes {
    struct Leg { address venue; bytes payload; }

    function run(Leg calldata leg) internal returns (bytes memory out) {
        bool ok;
        (ok, out) = leg.venue.call(leg.payload);
        require(ok, "leg failed");
    }
}

contract SwapAggregator {
    using Routes for Routes.Leg;
    address public immutable governance = msg.sender;
    mapping(address => bool) public listed;
    event Routed(address indexed trader, bytes result);

    function list(address venue, bool on) external {
        require(msg.sender == governance, "not governance");
        listed[venue] = on;
    }

    function swap(Routes.Leg calldata leg) external {
        _vet(leg.venue);
        emit Routed(msg.sender, leg.run());
    }

    function _vet(address venue) private view {
        require(venue.code.length > 0, "bad venue"); //-
        require(listed[venue], "bad venue"); //+
    }
}
