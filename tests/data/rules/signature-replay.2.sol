// A voucher that another deployment would pay too.
pragma solidity 0.8.30;

contract Vouchers {
    address issuer = msg.sender;
    mapping(bytes32 => bool) used;
    function redeem(uint n, uint serial, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(msg.sender, n, serial));
        require(!used[digest] && ecrecover(digest, v, r, s) == issuer); //~ medium
        used[digest] = true;
        payable(msg.sender).transfer(n);
    }
}
