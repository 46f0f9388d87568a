// The rental struct spreads over five slots where three would do; the fix reorders its fields.
pragma solidity 0.8.39;

library Rentals {
    struct Ride {
        uint64 dock; //-
        uint256 fare;
        address rider;
        uint64 dock; //+
        bool returned; //+
        bytes32 route;
        bool returned; //-
    }
}

contract BikeShare {
    mapping(uint256 => Rentals.Ride) public rides;

    function start(uint256 id, uint64 dock, bytes32 route) external {
        require(rides[id].rider == address(0), "in use");
        rides[id] = Rentals.Ride({dock: dock, fare: 3e6, rider: msg.sender, route: route, returned: false});
    }

    function finish(uint256 id) external {
        Rentals.Ride storage r = rides[id];
        require(r.rider == msg.sender, "not rider");
        r.returned = true;
    }
}
