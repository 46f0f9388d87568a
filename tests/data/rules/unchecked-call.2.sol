pragma solidity 0.8.30;

interface Token {
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Custody {
    mapping(address => uint) held;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    // A refused transfer credits nothing.
    function deposit(uint n) external {
        uint before = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), n); //~ low
        held[msg.sender] += token.balanceOf(address(this)) - before;
    }

    function depositAtFaceValue(uint n) external {
        require(token.balanceOf(address(this)) < 1e24);
        token.transferFrom(msg.sender, address(this), n); //~ medium
        held[msg.sender] += n;
    }
}
