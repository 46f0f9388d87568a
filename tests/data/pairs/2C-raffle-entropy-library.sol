// The raffle's winner comes from block values mixed in a library; the fix mixes a word delivered by a VRF coordinator.
pragma solidity ^0.8.19;

library Dice {
    function pick(uint256 seed, uint256 n) internal pure returns (uint256) {
        return uint256(keccak256(abi.encode(seed, n))) % n;
    }
}

contract Raffle {
    address public immutable coordinator;
    address payable[] public entrants;
    bool public drawn;
    constructor(address c) { coordinator = c; }
    function enter() external payable {
        require(msg.value == 0.1 ether && entrants.length < 100, "closed");
        entrants.push(payable(msg.sender));
    }
    function draw() external { //-
        uint256 word = block.prevrandao ^ block.timestamp; //-
    function fulfillRandomWords(uint256 word) external { //+
        require(msg.sender == coordinator, "not coordinator"); //+
        require(entrants.length == 100 && !drawn, "not ready");
        drawn = true;
        entrants[Dice.pick(word, entrants.length)].transfer(address(this).balance);
    }
}
