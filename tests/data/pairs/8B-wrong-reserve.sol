// A copied line adds the first amount to the second reserve; the fix uses the second amount.
pragma solidity 0.8.39;

library Reserves {
    struct Pair { uint256 reserve0; uint256 reserve1; }

    function grow(Pair storage p, uint256 amount0, uint256 amount1) internal {
        require(amount0 > 0 && amount1 > 0, "empty");
        p.reserve0 += amount0;
        p.reserve1 += amount0; //-
        p.reserve1 += amount1; //+
    }
}

contract PoolLedger {
    using Reserves for Reserves.Pair;
    mapping(bytes32 => Reserves.Pair) public pools;
    address public immutable router = msg.sender;

    function supplied(bytes32 pool, uint256 a0, uint256 a1) external {
        require(msg.sender == router, "router");
        pools[pool].grow(a0, a1);
    }
}
