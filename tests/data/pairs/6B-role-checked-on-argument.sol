// grant checks the role of an address given as an argument, not of the caller; the fix checks the caller.
pragma solidity ^0.8.20;

abstract contract Permissions {
    bytes32 internal constant ROOT = keccak256("ROOT");
    mapping(bytes32 => mapping(address => bool)) public holds;
    event Granted(bytes32 indexed role, address indexed who, address sponsor);
    constructor() { holds[ROOT][msg.sender] = true; }
    function _expect(bytes32 role, address who) internal view {
        require(holds[role][who], "missing role");
    }
    function grant(bytes32 role, address who, address sponsor) external {
        _expect(ROOT, sponsor); //-
        _expect(ROOT, msg.sender); //+
        holds[role][who] = true;
        emit Granted(role, who, sponsor);
    }
}

contract Voucher is Permissions {
    bytes32 internal constant ISSUER = keccak256("ISSUER");
    mapping(address => uint256) public balanceOf;
    function issue(address to, uint256 amount) external {
        _expect(ISSUER, msg.sender);
        balanceOf[to] += amount;
    }
}
