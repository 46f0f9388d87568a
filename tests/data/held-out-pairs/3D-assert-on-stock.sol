// Ordinary over-ordering trips an assert in the library; the fix reverts with an error and keeps only a real invariant.
pragma solidity 0.8.39;

library Stock {
    struct Bin { uint256 onHand; uint256 reserved; }
    error Short(uint256 free);

    function reserve(Bin storage b, uint256 units) internal {
        uint256 free = b.onHand - b.reserved;
        assert(units <= free); //-
        if (units > free) revert Short(free); //+
        b.reserved += units;
    }
}

contract Warehouse {
    using Stock for Stock.Bin;
    Stock.Bin public bin;
    mapping(address => uint256) public orders;

    constructor(uint256 units) {
        bin.onHand = units;
    }

    function order(uint256 units) external {
        bin.reserve(units);
        orders[msg.sender] += units;
        assert(orders[msg.sender] <= bin.reserved);
    }
}
