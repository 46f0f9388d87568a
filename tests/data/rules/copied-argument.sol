pragma solidity 0.8.30;

contract Digests {
    struct Pair {
        uint left;
        uint right;
    }

    function digest(bytes memory data) external pure returns (bytes32) { //~ gas
        return keccak256(data);
    }

    function add(Pair memory pair) external pure returns (uint) { //~ gas
        return pair.left + pair.right;
    }

    // The copy is changed.
    function zeroFirst(uint[] memory all) external pure returns (uint[] memory) {
        all[0] = 0;
        return all;
    }

    // Nothing is copied.
    function size(string calldata text) external pure returns (uint) {
        return bytes(text).length;
    }
}
