pragma solidity 0.8.30;

contract Plugins {
    address owner = msg.sender;
    address plugin;

    function choose(address code) external {
        plugin = code;
    }

    function run() external {
        (bool ok,) = plugin.delegatecall(abi.encodeWithSignature("run()")); //~ high
        require(ok);
    }

    function runPacked(bytes calldata job) external {
        (address code, bytes memory data) = abi.decode(job, (address, bytes));
        (bool ok,) = code.delegatecall(data); //~ high
        require(ok);
    }
}

contract Account {
    address owner = msg.sender;

    // Only the owner picks the code.
    function run(address code, bytes calldata data) external {
        require(msg.sender == owner);
        (bool ok,) = code.delegatecall(data);
        require(ok);
    }

    // The code is this contract's own.
    function again(bytes calldata data) external {
        (bool ok,) = address(this).delegatecall(data);
        require(ok);
    }
}
