// The call can enable the caller before the modifier checks it.
pragma solidity 0.8.30;

contract Modules {
    mapping(address => bool) enabled;
    modifier thenCheck() { _; require(enabled[msg.sender]); }
    function enable(address m) external { require(msg.sender == address(this)); enabled[m] = true; }
    function exec(address to, bytes calldata data) external thenCheck {
        (bool ok,) = to.call(data); //~ high
        require(ok);
    }
}
