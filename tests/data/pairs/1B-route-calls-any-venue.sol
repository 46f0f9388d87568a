// The router, which holds users' approvals, calls any venue with any data; the fix admits only venues listed at deployment.
pragma solidity ^0.8.14;

interface IERC20 {
    function transferFrom(address, address, uint256) external returns (bool);
}

library Calls {
    function perform(address target, bytes memory data) internal {
        (bool ok, ) = target.call(data);
        require(ok, "call failed");
    }
}

contract Aggregator {
    struct Route { address venue; uint256 amount; bytes data; }
    IERC20 public immutable token;
    mapping(address => bool) public listed;
    constructor(IERC20 t, address[] memory venues) {
        token = t;
        for (uint256 i; i < venues.length; ++i) listed[venues[i]] = true;
    }
    modifier knownVenue(address venue) {
        require(venue != address(0), "unknown venue"); //-
        require(listed[venue], "unknown venue"); //+
        _;
    }
    function swap(Route calldata route) external knownVenue(route.venue) {
        require(token.transferFrom(msg.sender, route.venue, route.amount), "pull failed");
        Calls.perform(route.venue, route.data);
    }
}
