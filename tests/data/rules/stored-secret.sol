pragma solidity 0.8.30;

contract Locker {
    bytes32 private password;
    string private phrase;

    // Only the hash of a long secret is stored.
    bytes32 private digest;

    // A private limit is no secret.
    uint private limit;

    constructor(bytes32 word, string memory text, bytes32 hash, uint most) payable {
        password = word;
        phrase = text;
        digest = hash;
        limit = most;
    }

    function byWord(bytes32 word) external {
        if (word == password) payable(msg.sender).transfer(1 ether); //~ high
    }

    function byPhrase(string calldata text) external {
        require(keccak256(bytes(text)) == keccak256(bytes(phrase))); //~ high
        payable(msg.sender).transfer(1 ether);
    }

    function byPreimage(bytes32 secret) external {
        require(keccak256(abi.encode(secret)) == digest);
        payable(msg.sender).transfer(1 ether);
    }

    function fund() external payable {
        require(msg.value <= limit);
    }
}
