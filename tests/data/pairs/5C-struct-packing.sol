// Small struct fields straddle a full word and waste a slot; the fix groups them.
pragma solidity 0.8.39;

library Rentals {
    struct Lease {
        address tenant;
        uint256 rent; //-
        uint64 until;
        bool renewable;
        uint256 rent; //+
    }
}

contract LeaseBook {
    mapping(uint256 => Rentals.Lease) public leases;

    function sign(uint256 id, uint256 rent, uint64 until, bool renewable) external {
        Rentals.Lease storage l = leases[id];
        require(l.tenant == address(0), "leased");
        l.tenant = msg.sender;
        l.rent = rent;
        l.until = until;
        l.renewable = renewable;
    }
}
