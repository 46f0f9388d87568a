// Fee growth wraps on purpose, and its difference is checked.
pragma solidity 0.8.30;

library Math {
    function mulDiv(uint a, uint b, uint c) internal pure returns (uint) { return a * b / c; }
    function mulDivUp(uint a, uint b, uint c) internal pure returns (uint) { return (a * b + c - 1) / c; }
}

interface IV3Pool {
    function slot0() external view returns (uint160, int24, uint16, uint16, uint16, uint8, bool);
    function feeGrowthGlobal0X128() external view returns (uint);
}

contract Fees {
    IV3Pool pool;
    uint last;
    uint owed;
    function poke(uint128 liquidity) external {
        uint growth = pool.feeGrowthGlobal0X128();
        owed += Math.mulDiv(growth - last, liquidity, 1 << 128); //~ medium
        last = growth;
    }
}
