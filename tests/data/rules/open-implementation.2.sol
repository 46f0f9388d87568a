// Anyone can initialise the implementation and delegate from it.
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

contract Uups is Initializable {
    address admin;
    function initialize(address a) external initializer { admin = a; } //~ high
    function upgradeToAndCall(address next, bytes calldata data) external {
        require(msg.sender == admin);
        assembly { sstore(0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc, next) }
        Delegate.functionDelegateCall(next, data);
    }
}
