// Safe: only the owner can write the record, and the call does not run as the owner.
pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

// Only the owner can write the record, and the call does not run as the owner.
contract OwnerPlans is Owned {
    mapping(bytes32 => bool) ready;
    function plan(bytes32 id) external onlyOwner { ready[id] = true; }
    function run(address to, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(to, data));
        (bool ok,) = to.call(data); //~ low
        require(ok && ready[id]);
        delete ready[id];
    }
}
