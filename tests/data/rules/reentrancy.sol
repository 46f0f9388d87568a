pragma solidity 0.8.30;

interface Hook {
    function notify(uint id) external;
}

contract Tickets {
    mapping(address => uint) held;
    mapping(address => bool) served;
    bool busy;
    uint sold;

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function claim() external {
        require(!served[msg.sender]);
        Hook(msg.sender).notify(sold); //~ high
        served[msg.sender] = true;
        sold += 1;
    }

    function withdraw(uint n) external {
        require(held[msg.sender] >= n);
        uint rest = held[msg.sender] - n;
        (bool ok,) = msg.sender.call{value: n}(""); //~ high
        require(ok);
        held[msg.sender] = rest;
    }
}

contract Careful {
    mapping(address => uint) held;

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    // The credit is reduced before the call.
    function withdraw(uint n) external {
        held[msg.sender] -= n;
        (bool ok,) = msg.sender.call{value: n}("");
        require(ok);
    }

    // 2,300 gas is too little to call back with.
    function leave() external {
        payable(msg.sender).transfer(held[msg.sender]);
        held[msg.sender] = 0;
    }
}

contract Strategy {
    address immutable treasury = msg.sender;
    function release() external { require(msg.sender == treasury); (bool ok, ) = treasury.call{value: address(this).balance}(""); require(ok); }
}

// Its strategy pays one trusted address, so no stranger's code runs.
contract Allocator {
    Strategy immutable strategy = new Strategy();
    uint lent;
    function recall() external { require(lent > 0); strategy.release(); lent = 0; }
    function lend() external payable { lent += msg.value; }
}
