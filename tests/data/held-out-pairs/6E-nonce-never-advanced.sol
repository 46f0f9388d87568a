// The digest includes a nonce that is never advanced, so a voucher replays; the fix consumes it.
pragma solidity 0.8.39;

abstract contract Vouchers {
    mapping(address => uint256) public nonces;

    function _useNonce(address who) internal returns (uint256) {
        return nonces[who]; //-
        return nonces[who]++; //+
    }

    function _signer(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal pure returns (address a) {
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "high s");
        a = ecrecover(digest, v, r, s);
        require(a != address(0), "bad signature");
    }
}

contract Cashback is Vouchers {
    address public immutable issuer = msg.sender;

    receive() external payable {}

    function redeem(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), msg.sender, amount, _useNonce(msg.sender)));
        require(_signer(digest, v, r, s) == issuer, "not issuer");
        payable(msg.sender).transfer(amount);
    }
}
