// Whoever submits the factors first is paid, so a watcher copies a pending answer; the fix needs an earlier commitment bound to the sender.
pragma solidity 0.8.39;

contract FactoringBounty {
    uint256 public immutable modulus;
    bool public solved;
    mapping(bytes32 => uint256) public sealedAt; //+

    constructor(uint256 n) payable {
        modulus = n;
    }

    function seal(bytes32 digest) external { //+
        if (sealedAt[digest] == 0) sealedAt[digest] = block.timestamp; //+
    } //+

    function submit(uint256 p, uint256 q) external {
        require(!solved, "solved");
        uint256 since = sealedAt[keccak256(abi.encode(msg.sender, p, q))]; //+
        require(since != 0 && since + 1 days < block.timestamp, "not sealed"); //+
        require(_factors(p, q), "wrong");
        solved = true;
        _award(msg.sender);
    }

    function _award(address to) private {
        (bool ok, ) = to.call{value: address(this).balance}("");
        require(ok, "award failed");
    }

    function _factors(uint256 p, uint256 q) private view returns (bool) {
        return p > 1 && q > 1 && p * q == modulus;
    }
}
