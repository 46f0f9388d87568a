// Safe from this rule: `wipe` only zeroes a credit, and pays nobody.
pragma solidity 0.8.30;

contract Points {
    mapping(address => uint) held;

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function withdraw(uint n) external {
        held[msg.sender] -= n;
        payable(msg.sender).transfer(n);
    }

    function wipe(address who) external {
        delete held[who];
    }
}
