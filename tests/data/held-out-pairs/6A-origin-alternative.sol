// The deed check also accepts the transaction's origin; the fix accepts a named agent instead.
pragma solidity 0.7.6;

library Deeds {
    struct Deed { address holder; address agent; }

    function controlledBy(Deed storage d, address a, address b) internal view returns (bool) { //-
        return d.holder == a || d.holder == b; //-
    function controlledBy(Deed storage d, address a) internal view returns (bool) { //+
        return d.holder == a || d.agent == a; //+
    }
}

contract LandRegistry {
    using Deeds for Deeds.Deed;
    mapping(uint256 => Deeds.Deed) public plots;

    function stake(uint256 plot, address agent) external {
        require(plots[plot].holder == address(0), "taken");
        plots[plot] = Deeds.Deed(msg.sender, agent);
    }

    function convey(uint256 plot, address to) external {
        require(to != address(0), "zero holder");
        require(plots[plot].controlledBy(msg.sender, tx.origin), "denied"); //-
        require(plots[plot].controlledBy(msg.sender), "denied"); //+
        plots[plot] = Deeds.Deed(to, address(0));
    }
}
