pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Payouts {
    mapping(address => uint) held;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function deposit(uint n) external {
        token.transferFrom(msg.sender, address(this), n); //~ medium
        held[msg.sender] += n;
    }

    function withdraw(uint n) external {
        held[msg.sender] -= n;
        (bool ok,) = msg.sender.call{value: n}(""); //~ medium
    }

    // A refusal needs the contract to be short of tokens, and gives the caller nothing.
    function withdrawTokens(uint n) external {
        held[msg.sender] -= n;
        token.transfer(msg.sender, n); //~ low
    }

    // A failure restores the credit.
    function tryWithdraw(uint n) external {
        held[msg.sender] -= n;
        if (!payable(msg.sender).send(n)) held[msg.sender] += n;
    }

    // The result is required.
    function redeem(uint n) external {
        held[msg.sender] -= n;
        bool ok = token.transfer(msg.sender, n);
        require(ok);
    }
}

interface Wrapped is Token {
    function deposit() external payable;
    function withdraw(uint n) external;
}

// Wrapped ether reverts where another token would say `false`.
contract Zap {
    Wrapped coin;
    mapping(address => uint) held;
    function put(uint n) external { Token(address(coin)).transferFrom(msg.sender, address(this), n); held[msg.sender] += n; }
}
