// One document is hashed three times in a single call; the fix hashes it once.
pragma solidity 0.8.39;

library Fingerprint {
    function of_(bytes calldata doc) internal pure returns (bytes32) {
        return sha256(abi.encodePacked("notary:v1", doc));
    }
}

contract Notary {
    mapping(bytes32 => address) public witness;
    event Stamped(bytes32 indexed id, address indexed by);

    function stamp(bytes calldata doc) external {
        require(witness[Fingerprint.of_(doc)] == address(0), "stamped"); //-
        witness[Fingerprint.of_(doc)] = msg.sender; //-
        emit Stamped(Fingerprint.of_(doc), msg.sender); //-
        bytes32 id = Fingerprint.of_(doc); //+
        require(witness[id] == address(0), "stamped"); //+
        witness[id] = msg.sender; //+
        emit Stamped(id, msg.sender); //+
    }

    function lookup(bytes calldata doc) external view returns (address) {
        return witness[Fingerprint.of_(doc)];
    }
}
