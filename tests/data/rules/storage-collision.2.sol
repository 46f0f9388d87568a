// The module's `lastRun` overwrites the host's `keeper`.
pragma solidity 0.8.30;

contract Module { uint lastRun; function run() external { lastRun = block.timestamp; } }

contract Host {
    address keeper = msg.sender;
    Module immutable module = new Module();
    function run() external { require(msg.sender == keeper); (bool ok,) = address(module).delegatecall(abi.encodeCall(Module.run, ())); require(ok); } //~ high
}
