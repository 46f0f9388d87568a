// A modifier uses the deprecated now; the fix uses block.timestamp.
pragma solidity 0.6.12;

contract Timed {
    uint256 public immutable closesAt;
    constructor(uint256 t) public { closesAt = t; }

    modifier whileOpen() {
        uint256 nowTs = now; //-
        uint256 nowTs = block.timestamp; //+
        require(nowTs < closesAt, "closed now");
        _;
    }
}

contract SealedBids is Timed {
    mapping(address => bytes32) public sha3Of;
    constructor(uint256 t) public Timed(t) {}

    function commit(bytes32 h) external whileOpen {
        sha3Of[msg.sender] = h;
    }
}
