pragma solidity ^0.8.20;

// Checks that another contract of the project makes.
contract Gate {
    address private immutable admin = msg.sender;
    mapping(address => bool) private staff;
    mapping(address => bool) private guests;
    uint private visits;
    function hire(address who) external { require(msg.sender == admin); staff[who] = true; }
    function enrol() external { guests[msg.sender] = true; }
    function demandStaff(address who) external returns (uint) { require(staff[who]); return ++visits; }
    function count(address who) external returns (uint) { require(who != address(0)); return ++visits; }
    function isStaff(address who) external view returns (bool) { return staff[who]; }
    function isGuest(address who) external view returns (bool) { return guests[who]; }
    function demandAnyone(address who) external view { require(who != admin); }
}

contract Guarded {
    Gate private immutable gate;
    constructor(Gate chosen) { gate = chosen; }
    function byRevert(address code) external {
        gate.demandStaff(msg.sender);
        (bool ok,) = code.delegatecall("a");
        require(ok);
    }
    function byAnswer(address code) external {
        require(gate.isStaff(msg.sender));
        (bool ok,) = code.delegatecall("a");
        require(ok);
    }
    function byCount(address code) external {
        gate.count(msg.sender);
        (bool ok,) = code.delegatecall("a"); //~ controlled-delegatecall
        require(ok);
    }
    function byEmptyCheck(address code) external {
        gate.demandAnyone(msg.sender);
        (bool ok,) = code.delegatecall("a"); //~ controlled-delegatecall
        require(ok);
    }
}

// Control that is handed over two contracts away. The interface is not inherited.
interface ICourier {
    function deliver(address to) external;
    function register(address to) external;
}

contract Bell {
    function ring(address to) external {
        (bool ok,) = to.call("");
        require(ok);
    }
}

contract Courier {
    Bell private immutable bell = new Bell();
    event Registered(address indexed to);
    function deliver(address to) external { bell.ring(to); }
    function register(address to) external { emit Registered(to); }
}

contract Tickets {
    ICourier private immutable courier;
    mapping(address => bool) private served;
    constructor(ICourier chosen) { courier = chosen; }
    function byDelivery() external {
        require(!served[msg.sender]);
        courier.deliver(msg.sender); //~ reentrancy
        served[msg.sender] = true;
    }
    function byRegister() external {
        require(!served[msg.sender]);
        courier.register(msg.sender);
        served[msg.sender] = true;
    }
    function toItself() external {
        require(!served[msg.sender]);
        courier.deliver(address(this));
        served[msg.sender] = true;
    }
}

// A copy of a role that anyone may bring up to date.
contract Cache {
    Gate private immutable gate;
    mapping(address => bool) private staff;
    constructor(Gate chosen) { gate = chosen; }
    function refresh(address who) external { staff[who] = gate.isStaff(who); }
    function end() external { require(staff[msg.sender]); selfdestruct(payable(msg.sender)); }
}
