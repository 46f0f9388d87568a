// A read-only proof is copied to memory; the fix reads it from calldata.
pragma solidity 0.8.39;

library Merkle {
    function fold(bytes32[] memory path, bytes32 h) internal pure returns (bytes32) { //-
    function fold(bytes32[] calldata path, bytes32 h) internal pure returns (bytes32) { //+
        for (uint256 i; i < path.length; ++i) {
            h = h < path[i] ? keccak256(abi.encode(h, path[i])) : keccak256(abi.encode(path[i], h));
        }
        return h;
    }
}

contract Admission {
    bytes32 public immutable root;
    mapping(address => bool) public admitted;
    constructor(bytes32 r) { root = r; }
    function enter(bytes32[] memory path) external { //-
    function enter(bytes32[] calldata path) external { //+
        require(Merkle.fold(path, keccak256(abi.encode(msg.sender))) == root, "proof");
        admitted[msg.sender] = true;
    }
}
