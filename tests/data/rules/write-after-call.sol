pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Rewards {
    mapping(address => uint) held;
    uint paid;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function stake(uint n) external {
        require(token.transferFrom(msg.sender, address(this), n)); //~ low
        held[msg.sender] += n;
    }

    function leave(uint n) external {
        held[msg.sender] -= n;
        require(payable(msg.sender).send(n)); //~ low
        paid += n;
    }

    // The write comes first.
    function unstake(uint n) external {
        held[msg.sender] -= n;
        require(token.transfer(msg.sender, n));
    }

    // A view call cannot change state.
    function sync() external {
        uint n = token.balanceOf(address(this));
        paid = n;
    }
}
