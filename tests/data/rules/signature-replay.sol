pragma solidity 0.8.30;

contract Vouchers {
    address owner = msg.sender;
    mapping(bytes32 => bool) used;
    mapping(address => uint) nonces;

    function byStaleNonce(uint n, uint nonce, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 hash = keccak256(abi.encode(this, block.chainid, msg.sender, n, nonce));
        require(ecrecover(hash, v, r, s) == owner); //~ high
        payable(msg.sender).transfer(n);
    }

    function bySignature(uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 id = keccak256(abi.encode(v, r, s));
        require(!used[id]);
        used[id] = true;
        require(ecrecover(keccak256(abi.encode(this, block.chainid, msg.sender, n)), v, r, s) == owner); //~ high
        payable(msg.sender).transfer(n);
    }

    // The nonce is used up.
    function byNonce(uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 hash = keccak256(abi.encode(this, block.chainid, msg.sender, n, nonces[msg.sender]++));
        require(ecrecover(hash, v, r, s) == owner);
        payable(msg.sender).transfer(n);
    }

    // The message is marked, which covers the signature's twin.
    function byHash(uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 hash = keccak256(abi.encode(this, block.chainid, msg.sender, n));
        require(!used[hash]);
        used[hash] = true;
        require(ecrecover(hash, v, r, s) == owner);
        payable(msg.sender).transfer(n);
    }
}
