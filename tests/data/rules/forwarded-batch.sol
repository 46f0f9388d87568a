pragma solidity 0.8.30;

abstract contract Shares {
    uint public totalSupply;
    mapping(address => uint) public balanceOf;
    function _mint(address to, uint n) internal { totalSupply += n; balanceOf[to] += n; }
    function _burn(address from, uint n) internal { balanceOf[from] -= n; totalSupply -= n; }
}

abstract contract ERC2771Context {
    address immutable forwarder = msg.sender;
    function isTrustedForwarder(address who) public view returns (bool) { return who == forwarder; }
    function _msgSender() internal view returns (address sender) {
        if (!isTrustedForwarder(msg.sender)) return msg.sender;
        assembly { sender := shr(96, calldataload(sub(calldatasize(), 20))) }
    }
}

library Delegate {
    function functionDelegateCall(address to, bytes memory data) internal returns (bytes memory) {
        (bool ok, bytes memory r) = to.delegatecall(data); //~ high
        require(ok);
        return r;
    }
}

contract BatchToken is ERC2771Context, Shares {
    function burn(uint n) external { _burn(_msgSender(), n); }
    function multicall(bytes[] calldata d) external {
        for (uint i; i < d.length; i++) Delegate.functionDelegateCall(address(this), d[i]);
    }
}

abstract contract Batchable {
    struct Step { bytes data; bool optional; }
    function batch(Step[] calldata s) external {
        for (uint i; i < s.length; i++) {
            (bool ok,) = address(this).delegatecall(s[i].data); //~ high
            require(ok || s[i].optional);
        }
    }
}

contract Drop is Batchable, ERC2771Context, Shares {
    function mint(address to, uint n) external { require(_msgSender() == address(0xA11CE)); _mint(to, n); }
}

contract Relayed is Shares {
    mapping(address => bool) relays;
    constructor(address r) { relays[r] = true; }
    function user() private view returns (address) {
        if (relays[msg.sender] && msg.data.length >= 20) return address(bytes20(msg.data[msg.data.length - 20:]));
        return msg.sender;
    }
    function burn(uint n) external { _burn(user(), n); }
    function both(bytes calldata a, bytes calldata b) external { step(a); step(b); }
    function step(bytes calldata d) private {
        (bool ok,) = address(this).delegatecall(d); //~ high
        require(ok);
    }
}

// Each call gets the real sender appended.
contract Suffixed is ERC2771Context, Shares {
    function burn(uint n) external { _burn(_msgSender(), n); }
    function multicall(bytes[] calldata d) external {
        bytes memory tail = isTrustedForwarder(msg.sender) ? msg.data[msg.data.length - 20:] : msg.data[0:0];
        for (uint i; i < d.length; i++) { (bool ok,) = address(this).delegatecall(bytes.concat(d[i], tail)); require(ok); }
    }
}

// The forwarder may not batch.
contract DirectOnly is ERC2771Context, Shares {
    function burn(uint n) external { _burn(_msgSender(), n); }
    function multicall(bytes[] calldata d) external {
        require(!isTrustedForwarder(msg.sender));
        for (uint i; i < d.length; i++) { (bool ok,) = address(this).delegatecall(d[i]); require(ok); }
    }
}
