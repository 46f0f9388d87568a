pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Quotes {
    mapping(address => uint) held;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function tiers(address who) external view returns (uint) {
        return held[who] + held[who] / 10 + held[who] / 100; //~ gas
    }

    function halves(bytes calldata data) external pure returns (uint, uint) {
        return (uint(keccak256(data)) >> 128, uint(keccak256(data)) & type(uint128).max); //~ gas
    }

    // The value is kept in a local.
    function tiersOnce(address who) external view returns (uint) {
        uint n = held[who];
        return n + n / 10 + n / 100;
    }

    // The balance changes between the two reads.
    function pull(uint n) external returns (uint) {
        uint before = token.balanceOf(address(this));
        require(token.transferFrom(msg.sender, address(this), n));
        return token.balanceOf(address(this)) - before;
    }
}
