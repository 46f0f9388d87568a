pragma solidity 0.8.30;

interface Token {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract Payroll {
    mapping(address => uint) held;
    Token immutable token;

    constructor(Token chosen) {
        token = chosen;
    }

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function payTo(address payable to, uint n) external {
        held[msg.sender] -= n;
        require(to.send(n)); //~ low
    }

    function withdraw(uint n) external {
        held[msg.sender] -= n;
        payable(msg.sender).transfer(n); //~ low
    }

    // All gas is forwarded.
    function withdrawByCall(uint n) external {
        held[msg.sender] -= n;
        (bool ok,) = msg.sender.call{value: n}("");
        require(ok);
    }

    // A token's transfer has no stipend.
    function redeem(uint n) external {
        held[msg.sender] -= n;
        require(token.transfer(msg.sender, n));
    }
}
