// Spent tickets are keyed by the malleable signature; the fix keys them by the signed digest.
pragma solidity 0.8.39;

library Sigs {
    struct Sig { uint8 v; bytes32 r; bytes32 s; }

    function by(Sig calldata g, bytes32 digest, address who) internal pure returns (bool) {
        address found = ecrecover(digest, g.v, g.r, g.s);
        return found != address(0) && found == who;
    }
}

contract QuestRewards {
    using Sigs for Sigs.Sig;
    address public immutable server = msg.sender;
    mapping(bytes32 => bool) public spent;
    mapping(address => uint256) public gold;

    function claim(uint256 quest, uint256 amount, Sigs.Sig calldata sig) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), msg.sender, quest, amount));
        require(sig.by(digest, server), "bad signature");
        _spend(keccak256(abi.encode(sig))); //-
        _spend(digest); //+
        gold[msg.sender] += amount;
    }

    function _spend(bytes32 key) private {
        require(!spent[key], "spent");
        spent[key] = true;
    }
}
