pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Treasury {
    address owner = msg.sender;
    mapping(address => uint) held;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function rescue(address to) external { //~ high
        require(token.transfer(to, token.balanceOf(address(this))));
    }

    function sweep(address to) external { //~ high
        (bool ok,) = to.call{value: address(this).balance}("");
        require(ok);
    }

    // The amount comes out of the caller's credit.
    function withdrawTo(address payable to, uint n) external {
        held[msg.sender] -= n;
        to.transfer(n);
    }

    // Only the caller's own change is returned.
    function buy() external payable {
        require(msg.value >= 1 ether);
        payable(msg.sender).transfer(msg.value - 1 ether);
    }
}
