pragma solidity 0.8.30;

contract BatchTimelock {
    mapping(bytes32 => uint) eta;
    function schedule(bytes32 id) external { require(msg.sender == address(this)); eta[id] = block.timestamp; }
    function execute(address[] calldata to, bytes[] calldata data) external {
        bytes32 id = keccak256(abi.encode(to, data));
        for (uint i; i < to.length; i++) {
            (bool ok,) = to[i].call(data[i]); //~ high
            require(ok);
        }
        finish(id);
    }
    function finish(bytes32 id) private { require(eta[id] != 0 && eta[id] <= block.timestamp); delete eta[id]; }
}

contract Proposals {
    struct Call { address to; bytes data; }
    enum State { None, Passed, Done }
    mapping(bytes32 => State) state;
    error NotPassed();
    function pass(bytes32 id) external { require(msg.sender == address(this)); state[id] = State.Passed; }
    function execute(Call calldata c) external {
        bytes32 id = keccak256(abi.encode(c));
        (bool ok,) = c.to.call(c.data); //~ high
        if (!ok || state[id] != State.Passed) revert NotPassed();
        state[id] = State.Done;
    }
}

// The record is checked before the call as well.
contract BothSides {
    mapping(bytes32 => bool) ready;
    function plan(bytes32 id) external { require(msg.sender == address(this)); ready[id] = true; }
    function run(address to, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(to, data));
        require(ready[id]);
        (bool ok,) = to.call(data);
        require(ok && ready[id]);
        delete ready[id];
    }
}

// The record is used up before the call.
contract UsedFirst {
    mapping(bytes32 => bool) ready;
    function plan(bytes32 id) external { require(msg.sender == address(this)); ready[id] = true; }
    function consume(bytes32 id) private { require(ready[id]); delete ready[id]; }
    function run(address to, bytes calldata data) external { consume(keccak256(abi.encode(to, data))); (bool ok,) = to.call(data); require(ok); }
}
