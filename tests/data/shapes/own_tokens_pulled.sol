pragma solidity 0.8.30;

interface IToken {
    function transferFrom(address from, address to, uint amount) external returns (bool);
}
interface IPoints is IToken {
    function season() external view returns (uint);
}
interface IBells is IToken {
    function pitch() external view returns (uint);
}

contract Points is IPoints {
    mapping(address => uint) private held;
    mapping(address => mapping(address => uint)) private allowed;
    uint public constant season = 1;
    constructor() { held[msg.sender] = 100; }
    function approve(address spender, uint amount) external { allowed[msg.sender][spender] = amount; }
    function transferFrom(address from, address to, uint amount) external returns (bool) {
        allowed[from][msg.sender] -= amount;
        held[from] -= amount;
        held[to] += amount;
        return true;
    }
}

contract Bells is IBells {
    mapping(address => uint) private held;
    mapping(address => mapping(address => uint)) private allowed;
    uint public constant pitch = 1;
    constructor() { held[msg.sender] = 100; }
    function approve(address spender, uint amount) external { allowed[msg.sender][spender] = amount; }
    function transferFrom(address from, address to, uint amount) external returns (bool) {
        if (held[from] < amount) return false;
        allowed[from][msg.sender] -= amount;
        held[from] -= amount;
        held[to] += amount;
        return true;
    }
}

// The project's only `IPoints` reverts on failure. Anybody may write an `IToken`.
contract Tickets {
    IPoints private immutable points;
    IBells private immutable bells;
    IToken private immutable token;
    mapping(address => uint) public tickets;
    constructor(IPoints p, IBells b, IToken t) { (points, bells, token) = (p, b, t); }
    function forPoints() external {
        tickets[msg.sender] += 1;
        points.transferFrom(msg.sender, address(this), 5);
    }
    function forBells() external {
        tickets[msg.sender] += 1;
        bells.transferFrom(msg.sender, address(this), 5); //~ unchecked-call
    }
    function forTokens() external {
        tickets[msg.sender] += 1;
        token.transferFrom(msg.sender, address(this), 5); //~ unchecked-call
    }
}
