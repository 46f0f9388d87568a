pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

library Delegate {
    function functionDelegateCall(address to, bytes memory data) internal returns (bytes memory) {
        (bool ok, bytes memory r) = to.delegatecall(data); //~ high
        require(ok);
        return r;
    }
}

contract Logic is Shares {
    function deposit() external payable { _mint(msg.sender, msg.value); }
}

contract AdminProxy {
    address admin = msg.sender;
    address immutable logic = address(new Logic());
    function setAdmin(address a) external { require(msg.sender == admin); admin = a; }
    fallback() external payable { Delegate.functionDelegateCall(logic, msg.data); }
}

contract AsmProxy {
    address implementation;
    constructor(Logic l) { implementation = address(l); }
    fallback() external payable {
        address to = implementation;
        assembly {
            calldatacopy(0, 0, calldatasize())
            if iszero(delegatecall(gas(), to, 0, calldatasize(), 0, 0)) { revert(0, 0) } //~ high
        }
    }
}

// Both sides inherit one layout.
contract Delegator is Shares {
    Logic logic = new Logic();
    fallback() external payable { (bool ok,) = address(logic).delegatecall(msg.data); require(ok); }
}

// The address is at a hashed slot.
contract Hashed {
    bytes32 constant SLOT = keccak256("proxy.logic");
    constructor(Logic l) { bytes32 s = SLOT; assembly { sstore(s, l) } }
    fallback() external payable { bytes32 s = SLOT; address to; assembly { to := sload(s) } Delegate.functionDelegateCall(to, msg.data); }
}
