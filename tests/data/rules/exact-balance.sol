pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Pool {
    uint booked;
    bool open;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function add() external payable {
        booked += msg.value;
        require(booked == address(this).balance); //~ medium
    }

    function start() external {
        if (token.balanceOf(address(this)) != 1000e18) revert(); //~ medium
        open = true;
    }

    // A surplus does no harm to a lower bound.
    function startFunded() external {
        require(address(this).balance >= 5 ether);
        open = true;
    }

    // Forced ether does not change the count.
    function startBooked() external {
        require(booked == 5 ether);
        open = true;
    }
}
