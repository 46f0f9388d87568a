// The role lookup is keyed on tx.origin; the fix keys it on msg.sender and keeps tx.origin only to refuse contracts.
pragma solidity ^0.5.16;

library Roles {
    struct Role { mapping(address => bool) bearer; }
    function add(Role storage r, address who) internal { r.bearer[who] = true; }
    function has(Role storage r, address who) internal view returns (bool) { return r.bearer[who]; }
}

contract PriceFeed {
    using Roles for Roles.Role;
    Roles.Role private reporters;
    mapping(bytes32 => uint256) public price;
    constructor() public { reporters.add(msg.sender); }
    modifier onlyReporter() {
        require(reporters.has(tx.origin), "not reporter"); //-
        require(msg.sender == tx.origin, "no contracts"); //+
        require(reporters.has(msg.sender), "not reporter"); //+
        _;
    }
    function addReporter(address who) external onlyReporter {
        reporters.add(who);
    }
    function report(bytes32 pair, uint256 value) external onlyReporter {
        require(value > 0, "zero price");
        price[pair] = value;
    }
}
