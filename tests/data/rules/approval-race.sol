pragma solidity 0.8.30;

contract Direct {
    mapping(address => mapping(address => uint)) public allowance;

    function approve(address to, uint n) public returns (bool) { //~ info
        require(to != address(0));
        allowance[msg.sender][to] = n;
        return true;
    }
}

contract Layered {
    mapping(address => mapping(address => uint)) allowed;

    function approve(address to, uint n) external returns (bool) { //~ info
        store(msg.sender, to, n);
        return true;
    }

    function store(address from, address to, uint n) private {
        allowed[from][to] = n;
    }
}

contract ThroughZero {
    mapping(address => mapping(address => uint)) public allowance;

    // The old allowance must be cleared first.
    function approve(address to, uint n) external returns (bool) {
        require(n == 0 || allowance[msg.sender][to] == 0);
        allowance[msg.sender][to] = n;
        return true;
    }
}

contract Stepped {
    mapping(address => mapping(address => uint)) public allowance;

    // The allowance is raised, and never replaced.
    function increaseAllowance(address to, uint n) external {
        allowance[msg.sender][to] += n;
    }
}
