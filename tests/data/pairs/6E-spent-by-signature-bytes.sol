// Vouchers are marked spent by their malleable signature; the fix marks the signed digest instead.
pragma solidity ^0.8.9;

contract VoucherMint {
    struct Voucher { address to; uint256 amount; uint256 serial; }
    struct Signature { uint8 v; bytes32 r; bytes32 s; }
    address public immutable issuer = msg.sender;
    mapping(bytes32 => bool) public spent;
    mapping(address => uint256) public balanceOf;

    function redeem(Voucher calldata voucher, Signature calldata sig) external {
        bytes32 digest = _digest(voucher);
        address who = ecrecover(digest, sig.v, sig.r, sig.s);
        require(who != address(0) && who == issuer, "bad signature");
        _spend(keccak256(abi.encode(sig.v, sig.r, sig.s))); //-
        _spend(digest); //+
        balanceOf[voucher.to] += voucher.amount;
    }
    function _spend(bytes32 key) private {
        require(!spent[key], "spent");
        spent[key] = true;
    }
    function _digest(Voucher calldata x) private view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), x.to, x.amount, x.serial));
    }
}
