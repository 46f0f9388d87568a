// Nobody ever holds the admin role.
pragma solidity 0.8.30;

abstract contract Initializable {
    bool private initialized;
    modifier initializer() { require(!initialized); initialized = true; _; }
    function _disableInitializers() internal { initialized = true; }
}

contract Roles is Initializable {
    mapping(bytes32 => mapping(address => bool)) hasRole;
    uint fee;
    modifier onlyRole(bytes32 r) { require(hasRole[r][msg.sender]); _; }
    function initialize(uint f) external initializer { fee = f; } //~ medium
    function grantRole(bytes32 r, address a) external onlyRole(0) { hasRole[r][a] = true; }
    function setFee(uint f) external onlyRole(0) { fee = f; }
}
