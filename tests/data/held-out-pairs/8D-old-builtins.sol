// The library uses sha3 and the modifier throw; the fix uses keccak256 and revert.
pragma solidity 0.4.26;

library Names {
    function sha3Node(bytes32 parent, bytes32 label) internal pure returns (bytes32) {
        return sha3(parent, label); //-
        return keccak256(abi.encodePacked(parent, label)); //+
    }
}

contract NameTree {
    mapping(bytes32 => address) public holder;

    modifier holds(bytes32 node) {
        if (holder[node] != msg.sender) throw; //-
        if (holder[node] != msg.sender) revert("not holder"); //+
        _;
    }

    constructor() public {
        holder[bytes32(0)] = msg.sender;
    }

    function assign(bytes32 parent, bytes32 label, address to) external holds(parent) {
        holder[Names.sha3Node(parent, label)] = to;
    }
}
