// The read-only proof is copied to memory on entry; the fix reads it from calldata all the way down.
pragma solidity 0.8.39;

library Merkle {
    function fold(bytes32[] memory path, bytes32 node) internal pure returns (bytes32) { //-
    function fold(bytes32[] calldata path, bytes32 node) internal pure returns (bytes32) { //+
        for (uint256 i; i < path.length; ++i) {
            bytes32 s = path[i];
            node = node < s ? keccak256(abi.encode(node, s)) : keccak256(abi.encode(s, node));
        }
        return node;
    }
}

contract AlumniRoll {
    bytes32 public immutable root;
    mapping(address => bool) public verified;

    constructor(bytes32 r) {
        root = r;
    }

    function prove(bytes32[] memory path) external { //-
    function prove(bytes32[] calldata path) external { //+
        require(Merkle.fold(path, keccak256(abi.encode(msg.sender))) == root, "bad proof");
        verified[msg.sender] = true;
    }
}
