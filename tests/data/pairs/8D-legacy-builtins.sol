// A library uses sha3 and a guard uses throw; the fix uses keccak256 and revert.
pragma solidity 0.4.26;

library Keys {
    function keyOf(address who, bytes32 label) internal pure returns (bytes32) {
        return sha3(abi.encodePacked(who, label)); //-
        return keccak256(abi.encodePacked(who, label)); //+
    }
}

contract Claims {
    mapping(bytes32 => bytes32) private values;

    function attest(bytes32 label, bytes32 value) external {
        bytes32 k = Keys.keyOf(msg.sender, label);
        if (values[k] != 0) throw; //-
        if (values[k] != 0) revert("attested"); //+
        values[k] = value;
    }

    function read(address who, bytes32 label) external view returns (bytes32) {
        return values[Keys.keyOf(who, label)];
    }
}
