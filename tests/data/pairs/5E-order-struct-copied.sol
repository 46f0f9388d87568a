// An order with dynamic data is copied to memory only to be hashed; the fix keeps it in calldata.
pragma solidity 0.8.39;

contract Intents {
    struct Order { address maker; uint256[] items; bytes terms; }
    mapping(bytes32 => bool) public posted;
    string public venue;
    event Posted(bytes32 indexed id);

    constructor(string memory name) {
        venue = name;
    }
    function post(Order memory o) external { //-
    function post(Order calldata o) external { //+
        require(o.maker == msg.sender, "maker");
        bytes32 id = _digest(abi.encode(o.maker, o.items, o.terms));
        posted[id] = true;
        emit Posted(id);
    }

    function _digest(bytes memory encoded) private pure returns (bytes32) {
        return keccak256(encoded);
    }
}
