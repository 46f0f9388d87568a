// The flip uses a seed stirred from miner-controlled values; the fix combines both players' committed secrets.
pragma solidity ^0.4.24;

contract Duel {
    address[2] public players;
    bytes32[2] public commitments;
    uint256 private seed;
    uint256 public joined;
    uint256 public revealed;
    function join(bytes32 commitment) external payable {
        require(joined < 2 && msg.value == 1 ether);
        players[joined] = msg.sender;
        commitments[joined++] = commitment;
    }
    function reveal(uint256 slot, uint256 value) external {
        require(joined == 2 && msg.sender == players[slot]);
        require(keccak256(abi.encodePacked(msg.sender, value)) == commitments[slot]);
        delete commitments[slot];
        stir(block.difficulty + uint256(block.coinbase)); //-
        stir(value); //+
        if (++revealed == 2) players[seed % 2].transfer(2 ether);
    }
    function stir(uint256 input) private {
        seed = uint256(keccak256(abi.encodePacked(seed, input)));
    }
}
