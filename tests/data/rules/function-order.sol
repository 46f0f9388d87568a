pragma solidity 0.8.30;

contract LateConstructor {
    uint n;

    function bump() external {
        n++;
    }

    constructor() { //~ info
        n = 1;
    }
}

contract LateReceive {
    uint n;

    function bump() public {
        n++;
    }

    receive() external payable {} //~ info
}

// Constructor, receive, then external.
contract Ordered {
    constructor() {}
    receive() external payable {}
    function run() external {}
}

// Public, internal, then private.
contract Layered {
    function run() public {}
    function step() internal {}
    function detail() private {}
}
