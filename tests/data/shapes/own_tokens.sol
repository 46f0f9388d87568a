pragma solidity 0.8.30;

interface IToken {
    function transfer(address to, uint amount) external returns (bool);
}
interface IPoints is IToken {
    function season() external view returns (uint);
}
interface IBells is IToken {
    function pitch() external view returns (uint);
}
interface IListener {
    function ring() external;
}

contract Points is IPoints {
    mapping(address => uint) private held;
    uint public constant season = 1;
    constructor() { held[msg.sender] = 100; }
    function transfer(address to, uint amount) external returns (bool) {
        held[msg.sender] -= amount;
        held[to] += amount;
        return true;
    }
}

contract Bells is IBells {
    mapping(address => uint) private held;
    uint public constant pitch = 1;
    constructor() { held[msg.sender] = 100; }
    function transfer(address to, uint amount) external returns (bool) {
        if (held[msg.sender] < amount) return false;
        held[msg.sender] -= amount;
        held[to] += amount;
        IListener(to).ring();
        return true;
    }
}

// The project's only `IPoints` reverts on failure and calls nobody. Anybody may write an `IToken`.
contract Rewards {
    address private immutable admin = msg.sender;
    IPoints private immutable points;
    IBells private immutable bells;
    IToken private immutable token;
    address private immutable other;
    mapping(address => uint) private owed;
    constructor(IPoints p, IBells b, IToken t, address o) { (points, bells, token, other) = (p, b, t, o); }
    function grant(address to, uint amount) external { require(msg.sender == admin); owed[to] = amount; }
    function inPoints() external {
        points.transfer(msg.sender, owed[msg.sender]);
        owed[msg.sender] = 0;
    }
    function inBells() external {
        bells.transfer(msg.sender, owed[msg.sender]); //~ reentrancy
        owed[msg.sender] = 0;
    }
    function inTokens() external {
        token.transfer(msg.sender, owed[msg.sender]); //~ reentrancy
        owed[msg.sender] = 0;
    }
    function inOthers() external {
        IPoints(other).transfer(msg.sender, owed[msg.sender]);
        owed[msg.sender] = 0;
    }
}
