pragma solidity 0.8.30;

contract Cheques {
    address owner = msg.sender;
    uint nonce;
    mapping(uint => address) holder;

    function cash(uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 hash = keccak256(abi.encode(this, msg.sender, nonce++));
        require(ecrecover(hash, v, r, s) == owner); //~ high
        payable(msg.sender).transfer(n);
    }

    function move(uint id, address to, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 hash = keccak256(abi.encode(this, id, to, nonce++));
        require(ecrecover(hash, v, r, s) == holder[id]); //~ medium
        holder[id] = to;
    }

    // The amount is signed, and the owner is never zero.
    function cashSigned(uint n, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 hash = keccak256(abi.encode(this, msg.sender, n, nonce++));
        require(ecrecover(hash, v, r, s) == owner);
        payable(msg.sender).transfer(n);
    }

    // A signer of zero is refused.
    function moveChecked(uint id, address to, uint8 v, bytes32 r, bytes32 s) external {
        address signer = ecrecover(keccak256(abi.encode(this, id, to, nonce++)), v, r, s);
        require(signer != address(0) && signer == holder[id]);
        holder[id] = to;
    }
}
