// Each pass updates a storage total through a helper; the fix sums in memory and stores once.
pragma solidity 0.8.39;

library Cargo {
    struct Totals { uint256 weight; uint256 crates; }

    function load(Totals storage t, uint256 kg) internal { //-
    function load(Totals memory t, uint256 kg) internal pure { //+
        t.weight += kg;
        t.crates += 1;
    }
}

contract Manifest {
    using Cargo for Cargo.Totals;
    mapping(address => Cargo.Totals) public holds;
    event Loaded(address indexed ship, uint256 count);

    function declare(uint256[] calldata weights) external {
        Cargo.Totals storage t = holds[msg.sender]; //-
        Cargo.Totals memory t = holds[msg.sender]; //+
        for (uint256 i; i < weights.length; ++i) {
            t.load(weights[i]);
        }
        holds[msg.sender] = t; //+
        emit Loaded(msg.sender, weights.length);
    }
}
