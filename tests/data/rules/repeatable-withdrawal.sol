pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Grants {
    address owner = msg.sender;
    mapping(address => uint) held;

    struct Grant {
        uint amount;
        bool taken;
    }

    mapping(address => Grant) grants;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function grant(address who, uint n) external {
        require(msg.sender == owner);
        grants[who].amount = n;
    }

    function withdraw(uint n) external {
        require(n <= held[msg.sender]);
        payable(msg.sender).transfer(n); //~ high
    }

    function claim() external {
        require(token.transfer(msg.sender, grants[msg.sender].amount)); //~ high
    }

    // A flag lets it be paid only once.
    function claimOnce() external {
        require(!grants[msg.sender].taken);
        grants[msg.sender].taken = true;
        require(token.transfer(msg.sender, grants[msg.sender].amount));
    }

    // The credit is deleted.
    function leave() external {
        uint n = held[msg.sender];
        delete held[msg.sender];
        payable(msg.sender).transfer(n);
    }
}
