// The collection's reveal offset is taken from a block hash in assembly; the fix takes it from a seed committed before the sale.
pragma solidity ^0.8.17;

contract Reveal {
    uint256 public constant SIZE = 5000;
    bytes32 public immutable provenance;
    uint256 public offset;
    bool public revealed;
    address[] public holders;
    constructor(bytes32 p) { provenance = p; }
    function mint() external {
        require(holders.length < SIZE, "sold out");
        holders.push(msg.sender);
    }
    function reveal(bytes32 seed) external {
        require(holders.length == SIZE && !revealed, "not ready");
        require(keccak256(abi.encode(seed)) == provenance, "wrong seed");
        bytes32 source = seed;
        assembly { source := blockhash(sub(number(), 1)) } //-
        offset = uint256(source) % SIZE;
        revealed = true;
    }
    function artworkOf(uint256 id) external view returns (uint256) {
        require(revealed, "hidden");
        return (id + offset) % SIZE;
    }
}
