pragma solidity ^0.8.20;

contract Shared {
    address internal admin;
    address internal logic;
    address internal registry;
}

// Its own `configure` hides that of the implementation.
contract Front is Shared {
    constructor(address code, address list) { (admin, logic, registry) = (msg.sender, code, list); }
    function configure(uint) external {}
    fallback() external {
        (bool ok,) = logic.delegatecall(msg.data);
        require(ok);
    }
}

contract Back is Shared {
    uint private fee;
    uint private limit;
    function configure(uint next) external { fee = next; }
    function setLimit(uint next) external { limit = next; } //~ open-write
    function reset() external { require(msg.sender == admin); fee = 0; limit = 0; }
}

interface IControls {
    function setRate(uint next) external;
    function run(address code) external;
}

contract Controls is IControls {
    address private keeper;
    uint private rate;
    function setRate(uint next) external { rate = next; }
    function clear() external { require(msg.sender == keeper); rate = 0; }
    function appoint(address next) external { keeper = next; }
    // Called directly, it can destroy the code that the proxy runs.
    function run(address code) external {
        (bool ok,) = code.delegatecall("a"); //~ controlled-delegatecall
        require(ok);
    }
}

contract Counter {
    address private keeper = msg.sender;
    uint private step;
    function setStep(uint next) external { step = next; } //~ open-write
    function clear() external { require(msg.sender == keeper); step = 0; }
}

// Only its admin gets the controls, and everyone else the counter.
contract Switch {
    address private immutable admin = msg.sender;
    IControls private immutable controls;
    Counter private immutable counter;
    constructor(IControls first, Counter second) { (controls, counter) = (first, second); }
    fallback() external {
        address code = msg.sender == admin ? address(controls) : address(counter);
        (bool ok,) = code.delegatecall(msg.data);
        require(ok);
    }
}
