pragma solidity 0.4.26;

contract Legacy {
    address owner = msg.sender;

    function check() public view {
        if (msg.sender != owner) throw; //~ low
    }

    function digest(bytes32 word) public pure returns (bytes32) {
        return sha3(word); //~ low
    }

    // revert has replaced throw.
    function checkAgain() public view {
        if (msg.sender != owner) revert();
    }

    // sha256 is another function, and is current.
    function otherDigest(bytes word) public pure returns (bytes32) {
        return sha256(word);
    }
}
