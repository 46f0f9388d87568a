pragma solidity 0.8.30;

contract Scores {
    uint weight;
    uint calls;
    mapping(uint => uint) score;

    function setWeight(uint n) external {
        weight = n;
    }

    function weigh(uint[] calldata all) external view returns (uint sum) {
        for (uint i; i < all.length; i++) sum += all[i] * weight; //~ gas
    }

    function count(uint n) external {
        while (n-- > 0) calls++; //~ gas
    }

    // The value is read once, before the loop.
    function weighOnce(uint[] calldata all) external view returns (uint sum) {
        uint factor = weight;
        for (uint i; i < all.length; i++) sum += all[i] * factor;
    }

    // Each pass writes another slot.
    function fill(uint n) external {
        for (uint i; i < n; i++) score[i] = i;
    }
}
