// The second copy should subtract `p.last1`.
pragma solidity 0.8.30;

library Math {
    function mulDiv(uint a, uint b, uint c) internal pure returns (uint) { return a * b / c; }
    function mulDivUp(uint a, uint b, uint c) internal pure returns (uint) { return (a * b + c - 1) / c; }
}

contract Collector {
    struct Position { uint owed0; uint owed1; uint last0; uint last1; uint liquidity; }
    Position p;
    function poke(uint growth0, uint growth1) external {
        p.owed0 += Math.mulDiv(growth0 - p.last0, p.liquidity, 1e18);
        p.last0 = growth0;
        p.owed1 += Math.mulDiv(growth1 - p.last0, p.liquidity, 1e18); //~ medium
        p.last1 = growth1;
    }
}
