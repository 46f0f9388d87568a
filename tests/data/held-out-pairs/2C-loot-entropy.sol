// Loot rarity comes from a hash of public block values; the fix takes the word from a randomness coordinator's callback.
pragma solidity 0.8.39;

library SecureRandom {
    function mix(uint256 word, address who) internal pure returns (uint256) {
        return uint256(keccak256(abi.encode(word, who)));
    }
}

contract LootCrates {
    address public immutable coordinator;
    mapping(address => uint256) public keys;
    mapping(address => uint256) public legendary;

    constructor(address vrf) {
        coordinator = vrf;
    }

    function buyKey() external payable {
        require(msg.value == 0.05 ether, "wrong price");
        keys[msg.sender] += 1;
        payable(coordinator).transfer(msg.value);
    }

    function open() external { //-
        _roll(msg.sender, block.prevrandao ^ uint160(address(block.coinbase))); //-
    function fulfil(address player, uint256 word) external { //+
        require(msg.sender == coordinator, "not coordinator"); //+
        _roll(player, word); //+
    }

    function _roll(address player, uint256 word) private {
        keys[player] -= 1;
        if (SecureRandom.mix(word, player) % 100 == 0) legendary[player] += 1;
    }
}
