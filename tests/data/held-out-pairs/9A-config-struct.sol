// One address of the constructor's settings is stored unchecked; the fix passes it through the validator.
pragma solidity 0.8.39;

library Addr {
    error Zero();

    function checked(address a) internal pure returns (address) {
        if (a == address(0)) revert Zero();
        return a;
    }
}

contract TipRouter {
    using Addr for address;
    struct Setup { address kitchen; address floor; }
    address public immutable kitchen;
    address public immutable floor;

    constructor(Setup memory s) {
        kitchen = s.kitchen.checked();
        floor = s.floor; //-
        floor = s.floor.checked(); //+
    }

    function tip() external payable {
        uint256 half = msg.value / 2;
        payable(kitchen).transfer(half);
        payable(floor).transfer(msg.value - half);
    }
}
