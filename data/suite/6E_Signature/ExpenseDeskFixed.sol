// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract ExpenseDesk {
    uint256 private constant HALF_ORDER =
        0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0;

    address public immutable approver = msg.sender;
    mapping(address => uint256) public nonces;

    event Reimbursed(address indexed employee, uint256 amount);

    receive() external payable {}

    function claim(uint256 amount, uint256 expiry, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= expiry, "Approval expired");
        require(uint256(s) <= HALF_ORDER && (v == 27 || v == 28), "Malformed approval");
        bytes32 message = keccak256(
            abi.encode(block.chainid, address(this), msg.sender, amount, expiry, nonces[msg.sender]++)
        );
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", message));
        address signer = ecrecover(digest, v, r, s);
        require(signer != address(0) && signer == approver, "Not approved");
        emit Reimbursed(msg.sender, amount);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
