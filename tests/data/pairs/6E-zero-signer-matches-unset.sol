// A garbage signature recovers to zero and matches an account with no session key; the fix rejects the zero address.
pragma solidity ^0.8.12;

contract SessionWallet {
    struct Account { uint256 balance; address sessionKey; uint256 nonce; }
    mapping(address => Account) public accounts;

    function deposit() external payable {
        accounts[msg.sender].balance += msg.value;
    }
    function setSessionKey(address key) external {
        accounts[msg.sender].sessionKey = key;
    }
    function spend(address from, address payable to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        Account storage a = accounts[from];
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), from, to, amount, a.nonce++));
        require(_signedBy(a.sessionKey, digest, v, r, s), "bad signature");
        a.balance -= amount;
        to.transfer(amount);
    }
    function _signedBy(address key, bytes32 digest, uint8 v, bytes32 r, bytes32 s) private pure returns (bool) {
        if (key == address(0)) return false; //+
        return ecrecover(digest, v, r, s) == key;
    }
}
