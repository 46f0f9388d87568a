pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Checkout {
    address owner = msg.sender;
    mapping(address => uint) held;

    struct Order {
        address payer;
        uint amount;
    }

    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function depositFrom(address payer, uint n) external {
        require(token.transferFrom(payer, address(this), n)); //~ high
        held[msg.sender] += n;
    }

    function fill(Order calldata order) external {
        require(token.transferFrom(order.payer, msg.sender, order.amount)); //~ high
    }

    // The payer must be the caller.
    function pay(address payer, uint n) external {
        require(payer == msg.sender);
        require(token.transferFrom(payer, owner, n));
    }

    // Only the owner picks the payer.
    function bill(address payer, uint n) external {
        require(msg.sender == owner);
        require(token.transferFrom(payer, owner, n));
    }
}
