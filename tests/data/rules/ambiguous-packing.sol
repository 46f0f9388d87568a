pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

contract SignedLists is Owned {
    mapping(address => bool) admins;
    function update(address[] calldata a, address[] calldata users, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encodePacked(a, users)), v, r, s) == owner); //~ medium
        for (uint i; i < a.length; i++) admins[a[i]] = true;
    }
}

contract Gateway {
    struct Message { string chain; string sender; uint nonce; }
    mapping(bytes32 => bool) seen;
    function id(Message calldata m) private pure returns (bytes32) { return keccak256(abi.encodePacked(m.nonce, m.chain, m.sender)); } //~ medium
    function take(Message calldata m) external { require(!seen[id(m)]); seen[id(m)] = true; }
}

contract Queue {
    mapping(bytes32 => address) author;
    function queue(bytes calldata path, bytes calldata data) external {
        bytes memory packed = abi.encodePacked(msg.sender, path, data); //~ medium
        author[keccak256(packed)] = msg.sender;
    }
}

// Each value is hashed first.
contract Hashed {
    mapping(bytes32 => address) author;
    function queue(bytes calldata a, bytes calldata b) external { author[keccak256(abi.encodePacked(keccak256(a), keccak256(b)))] = msg.sender; }
}

// The text is only shown.
contract Uri {
    string base;
    function uri(string calldata id) external view returns (string memory) { return string(abi.encodePacked(base, id)); }
}
