pragma solidity 0.8.30;

abstract contract Initializable {
    bool private initialized;
    modifier initializer() { require(!initialized); initialized = true; _; }
    function _disableInitializers() internal { initialized = true; }
}

library Delegate {
    function functionDelegateCall(address to, bytes memory data) internal returns (bytes memory) {
        (bool ok, bytes memory r) = to.delegatecall(data);
        require(ok);
        return r;
    }
}

contract Account {
    address holder;
    function init(address a) external { if (holder != address(0)) revert(); holder = a; } //~ high
    function exec(address to, bytes calldata data) external { require(msg.sender == holder); (bool ok,) = to.delegatecall(data); require(ok); }
}

contract AccountProxy {
    address immutable logic = address(new Account());
    fallback() external { Delegate.functionDelegateCall(logic, msg.data); }
}

contract Escrow is Initializable {
    mapping(address => bool) admins;
    modifier onlyAdmin() { require(admins[msg.sender]); _; }
    function initialize() external initializer { admins[msg.sender] = true; } //~ high
    function close() external onlyAdmin { selfdestruct(payable(msg.sender)); }
}

contract EscrowProxy {
    Escrow immutable logic = new Escrow();
    fallback() external { (bool ok,) = address(logic).delegatecall(msg.data); require(ok); }
}

// The constructor uses up the initialiser.
contract Disabled is Initializable {
    address admin;
    constructor() { _disableInitializers(); }
    function initialize(address a) external initializer { admin = a; }
    function upgradeToAndCall(address to, bytes calldata data) external { require(msg.sender == admin); Delegate.functionDelegateCall(to, data); }
}

// The upgrade runs only through a proxy.
contract ProxyOnly is Initializable {
    address immutable self = address(this);
    address admin;
    function initialize(address a) external initializer { admin = a; }
    function upgradeToAndCall(address to, bytes calldata data) external { require(address(this) != self && msg.sender == admin); Delegate.functionDelegateCall(to, data); }
}
