// The signed nonce is read but never advanced, so a payout replays; the fix consumes it.
pragma solidity ^0.8.17;

library Sig {
    function signer(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal pure returns (address who) {
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "high s");
        who = ecrecover(digest, v, r, s);
        require(who != address(0), "bad signature");
    }
}

abstract contract Nonces {
    mapping(address => uint256) public nonces;
    function _useNonce(address who) internal returns (uint256) {
        return nonces[who]; //-
        return nonces[who]++; //+
    }
}

contract RewardDesk is Nonces {
    address public immutable authority = msg.sender;
    receive() external payable {}
    function claim(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), msg.sender, amount, _useNonce(msg.sender)));
        require(Sig.signer(digest, v, r, s) == authority, "not authorised");
        payable(msg.sender).transfer(amount);
    }
}
