// The upgrade authorisation hook checks only the new code, so anyone picks what the proxy delegates to; the fix checks the caller.
pragma solidity ^0.8.9;

abstract contract ProxyBase {
    bytes32 private constant SLOT = keccak256("bridge.proxy.logic");
    function _authorize(address next) internal view virtual;
    function upgradeTo(address next) public {
        _authorize(next);
        bytes32 slot = SLOT;
        assembly { sstore(slot, next) }
    }
    fallback() external payable {
        bytes32 slot = SLOT;
        assembly {
            calldatacopy(0, 0, calldatasize())
            let ok := delegatecall(gas(), sload(slot), 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            if iszero(ok) { revert(0, returndatasize()) }
            return(0, returndatasize())
        }
    }
}

contract BridgeProxy is ProxyBase {
    address public immutable admin = msg.sender;
    function _authorize(address next) internal view override {
        require(msg.sender == admin, "not admin"); //+
        require(next.code.length > 0, "not a contract");
    }
}
