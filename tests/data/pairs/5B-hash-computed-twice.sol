// The same message hash is computed three times; the fix computes it once.
pragma solidity 0.8.39;

library Messages {
    function id(address from, bytes calldata body) internal view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, from, keccak256(body)));
    }
}

contract Mailbox {
    mapping(bytes32 => bool) public sent;
    event Sent(bytes32 indexed id);

    function post(bytes calldata body) external {
        require(body.length != 0, "empty");
        require(!sent[Messages.id(msg.sender, body)], "duplicate"); //-
        sent[Messages.id(msg.sender, body)] = true; //-
        emit Sent(Messages.id(msg.sender, body)); //-
        bytes32 key = Messages.id(msg.sender, body); //+
        require(!sent[key], "duplicate"); //+
        sent[key] = true; //+
        emit Sent(key); //+
    }
}
